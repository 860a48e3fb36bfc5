#include "report/report.hpp"

#include <algorithm>
#include <array>

namespace bqworth {

std::optional<Finding> gate_finding(const Report& report) {
  if (std::ranges::all_of(report.checks, &Check::in_findings)) return std::nullopt;
  constexpr std::array labels{"Gate passed", "Gate failed", "Gate cannot be judged"};
  constexpr std::array tones{Tone::saving, Tone::loss, Tone::doubt};
  const Check::Outcome outcome = outcome_of(report.checks);
  std::vector<Check> checks = report.checks;
  std::ranges::stable_sort(checks, {}, [&](const Check& each) { return each.outcome != outcome; });
  const auto index = static_cast<std::size_t>(outcome);
  Finding finding{labels.at(index), checks.front().message, {}, tones.at(index)};
  for (const Check& check : std::span(checks).subspan(1)) finding.support.push_back(check.message);
  return finding;
}

}  // namespace bqworth
