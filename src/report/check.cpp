#include "report/check.hpp"

#include <algorithm>
#include <array>

namespace bqworth {

std::string_view name_of(Check::Outcome outcome) {
  constexpr std::array<std::string_view, 3> names{"passed", "failed", "unjudged"};
  return names.at(static_cast<std::size_t>(outcome));
}

Check::Outcome outcome_of(const std::vector<Check>& checks) {
  for (const Check::Outcome outcome : {Check::Outcome::failed, Check::Outcome::unjudged}) {
    if (std::ranges::count(checks, outcome, &Check::outcome) > 0) return outcome;
  }
  return Check::Outcome::passed;
}

void withhold_passes(std::vector<Check>& checks, const Notes& notes) {
  const auto doubt = std::ranges::find(notes, Note::Kind::doubt, &Note::kind);
  if (doubt == notes.end()) return;
  for (Check& check : checks) {
    if (check.outcome != Check::Outcome::passed || check.in_findings) continue;
    check.outcome = Check::Outcome::unjudged;
    check.message += " But the input is in doubt. " + doubt->text;
  }
}

}  // namespace bqworth
