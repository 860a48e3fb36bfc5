#include "report/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "report/flags.hpp"

namespace bqworth {

std::string_view name_of(Check::Outcome outcome) {
  constexpr std::array<std::string_view, 3> names{"passed", "failed", "unjudged"};
  return names.at(static_cast<std::size_t>(outcome));
}

Check worded(const GateCheck& check, std::string condition, const std::string& scenario,
             std::string_view reason) {
  return {std::move(condition), scenario, check.outcome,
          fmt::format("Under {}, {}.{}", scenario, reason,
                      check.doubt ? " But the input is in doubt. " + spelled(*check.doubt) : "")};
}

}  // namespace bqworth
