// A plan as charts and as a workbook.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/plan/baselines.hpp"
#include "pricing/capacity/slot_lines.hpp"
#include "report/history/history_basis.hpp"
#include "report/history/slots_chart.hpp"
#include "report/ledger.hpp"
#include "report/plan/plan_report.hpp"

namespace bqworth {
namespace {

Chart baseline_chart(const PlanView& view, const SetUp& like) {
  const MoneyText money = view.money();
  const Axis baseline{"Baseline (slots)", figure};
  Curves curves{baseline, money_axis("Cost" + for_period(view.history), money), {}};
  for (const std::vector<SetUp>& line :
       costs_by_baseline(view.history, like, view.plan.long_enough)) {
    const Commitment term = line.back().reservation.commitment;
    Curves::Series& series = curves.series.emplace_back(Curves::Series{
        term == Commitment::none ? "pay as you go" : fmt::format("committed for {}", name_of(term)),
        {}});
    for (const SetUp& each : line)
      series.points.push_back({static_cast<double>(each.reservation.baseline), each.cost.count()});
  }
  const double most = curves.series.front().points.back().x;
  for (const PlanCandidate& each : view.plan.candidates) {
    if (!each.set_up)
      curves.series.push_back(
          {view.scenario(each.scenario).name, {{0, each.cost.count()}, {most, each.cost.count()}}});
  }
  curves.markers.push_back(
      {static_cast<double>(like.reservation.baseline),
       fmt::format("{} at {}", money(like.cost), figure(like.reservation.baseline))});
  return {"Cost against baseline, " + view.scenario(like.offer.scenario).name,
          fmt::format("With at most {} slots{}.", figure(like.reservation.maximum),
                      like.reservation.fluid_scaling ? " and fluid scaling" : ""),
          std::move(curves)};
}

}  // namespace

std::vector<Chart> plan_charts(const PlanView& view) {
  const SetUp* cheapest = nullptr;
  const SetUp* with_baseline = nullptr;  // Standard has none
  for (const PlanCandidate& each : view.plan.candidates) {
    if (!each.set_up || !each.eligible()) continue;
    if (cheapest == nullptr) cheapest = &*each.set_up;
    if (with_baseline == nullptr && each.set_up->offer.edition != Rate::standard)
      with_baseline = &*each.set_up;
  }
  std::vector<Chart> charts;
  if (with_baseline != nullptr) charts.push_back(baseline_chart(view, *with_baseline));
  if (cheapest != nullptr)
    charts.push_back(slots_chart(
        view.history, {{view.described(*cheapest), cheapest->reservation, cheapest->slots}}));
  return charts;
}

void add_plan_sheets(Report& report, const PlanView& view, const PriceList& prices) {
  using enum Entry::Kind;
  Sheet summary("Summary");
  Ledger ledger("candidate");
  for (const PlanCandidate& each : view.plan.candidates) {
    const Scenario& scenario = view.scenario(each.scenario);
    const std::optional<SetUp>& set_up = each.set_up;
    const std::string name = candidate_name(scenario, set_up);
    const BilledLines lines =
        set_up ? slot_lines(set_up->reservation, set_up->slots.billed,
                            paid_time(set_up->reservation, set_up->slots), set_up->offer.price)
               : each.lines;
    summary.add_row(scenario.currency)
        .set("candidate", name)
        .set("scenario", scenario.name)
        .set("currency", scenario.currency.code)
        .set("best", &each == &view.plan.candidates[view.plan.best] ? "true" : "false")
        .set("eligible", each.eligible() ? "true" : "false")
        .set("cost", money,
             ledger.add(scenario, name, lines, "total").total.standing_for(each.cost.count()))
        .set("cost_is_lower_bound", each.gap.jobs > 0 ? "true" : "false")
        .set("monthly_cost", money, each.monthly.count());
    if (!set_up) continue;
    const Reservation& own = set_up->reservation;
    summary.set("max_slots", count, own.maximum)
        .set("committed_slots", count, own.committed)
        .set("commitment", name_of(own.commitment))
        .set("fluid_scaling", own.fluid_scaling ? "true" : "false")
        .set("obligation", money, each.bet ? each.bet->obligation.count() : 0);
    add_slot_columns(summary, set_up->slots);
  }
  report.sheets = {std::move(summary), assumptions_sheet(view.plan.accounts, prices),
                   ledger.take()};
  if (!view.plan.split) return;
  Sheet& split = report.sheets.emplace_back("Split");
  for (const SplitGroup& group : view.plan.split->groups) {
    split.add_row(view.money().currency)
        .set("group", group.name)
        .set("currency", view.money().currency.code)
        .set("reserved", group.reserved ? "true" : "false")
        .set("on_demand_cost", money, group.on_demand.count())
        .set("slot_ms", count, group.slot_time.count());
  }
  report.tidy_sheet = report.sheets.size() - 1;
}

}  // namespace bqworth
