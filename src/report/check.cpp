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

void withhold_passes(std::vector<Check>& checks, const Notes& notes) {
  const auto doubt = std::ranges::find(notes, Note::Kind::doubt, &Note::kind);
  if (doubt == notes.end()) return;
  for (Check& check : checks) {
    if (check.outcome != Check::Outcome::passed || check.in_findings) continue;
    check.outcome = Check::Outcome::unjudged;
    check.message += " But the input is in doubt. " + spelled(*doubt);
  }
}

}  // namespace bqworth
