#include "engine/bill.hpp"

#include "core/job_table.hpp"
#include "input/exports/reservation_minutes.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {
namespace {

std::optional<SlotTrace> trace_of(const Bill& bill, const History& history) {
  std::vector<ReplayedReservation> replayed;
  for (const PricedHistory& way : bill.ways) {
    if (way.account && way.slots && way.is_priced())
      replayed.push_back({way.name, way.account->scenario.reservation, *way.slots});
  }
  if (replayed.empty() || history.period.empty()) return std::nullopt;
  return slot_trace(history, replayed);
}

}  // namespace

BillResult answer(const BillRequest& request, Sources& sources) {
  const HistoryRequest& jobs = request.history;
  const PricingContext pricing =
      load_replay_pricing(jobs.scenarios, builtin_scenario_names(), sources);
  MoneyPerMonth budget(unknown);
  if (request.budget) {
    require_named_scenarios(*request.budget, pricing.scenarios);
    budget =
        gate_amount(*request.budget, measure::amount_a_month(), pricing.scenarios) / unit::month;
  }
  BillOptions options;
  options.by_day = request.by_day;
  options.by_single_table = jobs.group_by == single_table_key();
  for (const auto& [name, scenario] : request.held) {
    options.held.push_back(
        {name, scenario.origin,
         load_held_scenario(scenario, jobs.scenarios, pricing.scenarios, sources)});
  }
  if (!request.actual.empty()) options.actual = read_reservation_minutes(request.actual, sources);

  JobDetails details = history_details;
  details.shuffle = true;
  BillResult result{load_history(jobs, details, sources), pricing.prices, jobs.sampling};
  const History& history = result.history;
  if (jobs.group_by) {
    options.groups =
        &history.table.required_column(*jobs.group_by, Origin::of(Parameter::by)).cells;
    result.grouped_by = jobs.group_by->text();
  }
  if (request.by_day && history.days.empty()) {
    throw InputError(Origin::of(Parameter::by), "no job has a start and an end",
                     {"Export start_time and end_time too, or take the creation for the end",
                      {{Parameter::column, "end_time=creation_time"}}});
  }
  if (request.by_day) result.grouped_by = "day";
  result.shares_jobs = options.by_single_table;

  Simulator simulator(jobs.sampling);
  result.bill = bill(history, options, pricing, simulator);
  result.verdict = verdict_on(result.bill, history);
  result.groups = groups_by_spend(result.bill, *result.verdict.lead);
  result.budget = budget;
  if (request.budget) result.checks = check_budget(result.bill, history, budget);
  if (jobs.for_charts) result.trace = trace_of(result.bill, history);
  return result;
}

}  // namespace bqworth
