#include "analysis/measure/measurement.hpp"

namespace bqworth {
namespace {

Outstanding outstanding_in(const std::vector<MeasureResult::Item>& items) {
  Outstanding left;
  for (const MeasureResult::Item& item : items) {
    if (item.purpose == Purpose::run) {
      left.runs += item.wanted;
      left.runs_done += item.wanted - item.to_do;
    }
    if (item.to_do == 0) continue;
    left.jobs += item.to_do;
    if (known(item.cost_to_do)) {
      left.cost += item.cost_to_do;
    } else {
      left.jobs_unknown += item.to_do;
    }
    left.may_be_more |= left.jobs_unknown > 0 || item.forecast.bound == Forecast::Bound::at_least;
    left.may_be_less |= item.forecast.bound == Forecast::Bound::at_most;
  }
  return left;
}

// The checks of one comparison stand together among the items.
std::vector<SameRowsCheck> same_rows_checks(const MeasureResult& result) {
  std::vector<SameRowsCheck> checks;
  for (const MeasureResult::Item& item : result.items) {
    if (item.purpose != Purpose::check || item.wanted == 0) continue;
    if (checks.empty() || checks.back().comparison != item.comparison)
      checks.emplace_back().comparison = item.comparison;
    SameRowsCheck& check = checks.back();
    if (item.rows) {
      check.answers.push_back({item.name, *item.rows});
      if (*item.rows != check.answers.front().rows) check.differing.push_back(check.answers.back());
    } else {
      check.unanswered.push_back(item.name);
    }
  }
  for (SameRowsCheck& check : checks) {
    if (check.unanswered.empty()) check.outcome = GateOutcome::passed;
    if (!check.differing.empty()) check.outcome = GateOutcome::failed;
    check.withhold_pass(result.notes);
  }
  if (checks.empty()) checks.emplace_back();
  return checks;
}

}  // namespace

void judge(MeasureResult& result, bool check_rows) {
  result.left = outstanding_in(result.items);
  result.over_budget = result.budget && result.spent > *result.budget * (1 + 1e-9);
  result.completion = {result.halt ? GateOutcome::unjudged : GateOutcome::passed};
  if (check_rows && result.budget) result.row_checks = same_rows_checks(result);
}

}  // namespace bqworth
