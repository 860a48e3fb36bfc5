#include "engine/plan.hpp"

#include "analysis/plan/baselines.hpp"
#include "core/job_table.hpp"
#include "pricing/feature.hpp"

namespace bqworth {
namespace {

void add_chart_figures(PlanResult& result) {
  for (const PlanCandidate& each : result.plan.candidates) {
    if (!each.purchase || !each.eligible()) continue;
    const PricedReservation& purchase = *each.purchase;
    if (!result.trace)
      result.trace =
          slot_trace(result.history, {{each.name, purchase.reservation, purchase.slots}});
    if (result.costs_by_baseline.empty() && limits_of(purchase.offer.edition).has_baseline)
      result.costs_by_baseline =
          costs_by_baseline(result.history, purchase, result.plan.long_enough);
  }
}

}  // namespace

PlanResult answer(const PlanRequest& request, Sources& sources) {
  const HistoryRequest& jobs = request.history;
  const PricingContext pricing = load_replay_pricing(
      jobs.scenarios, {"on-demand", "standard", "enterprise", "enterprise-plus"}, sources);
  for (const Override& change : jobs.scenarios.overrides) {
    if (change.value.key == "max_slots" || change.value.key == "fluid_scaling")
      change.value.refuse("is for the plan to find",
                          "Price a set-up of your own with `bqworth bill`");
  }
  PlanResult result{load_history(jobs, history_details, sources), pricing.prices, jobs.sampling,
                    request.options};
  const TextColumn* groups = nullptr;
  if (jobs.group_by) {
    groups = &result.history.table.required_column(*jobs.group_by, Origin::of(Parameter::split_by))
                  .cells;
    result.split_by = jobs.group_by->text();
  }
  Simulator simulator(jobs.sampling);
  result.plan = plan(result.history, groups, request.options, pricing, simulator);
  if (jobs.for_charts) add_chart_figures(result);
  return result;
}

}  // namespace bqworth
