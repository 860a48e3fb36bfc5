// A plan as charts.
#include <fmt/core.h>

#include <algorithm>

#include "pricing/capacity/commitments.hpp"
#include "report/history/history_basis.hpp"
#include "report/history/slots_chart.hpp"
#include "report/plan/plan_report.hpp"

namespace bqworth {
namespace {

Chart baseline_chart(const PlanResult& result) {
  const PricedReservation& like = result.costs_by_baseline.front().front();
  const MoneyText money = money_of(result.plan);
  const Axis baseline{"Baseline (slots)", figure};
  Curves curves{baseline, money_axis("Cost" + for_period(result.history), money), {}};
  PricedReservation lowest = like;
  for (const std::vector<PricedReservation>& line : result.costs_by_baseline) {
    const Commitment term = line.back().reservation.commitment;
    Curves::Series& series = curves.series.emplace_back(Curves::Series{
        term == Commitment::none ? "pay as you go" : fmt::format("committed for {}", name_of(term)),
        {}});
    for (const PricedReservation& each : line) {
      series.points.push_back({static_cast<double>(each.reservation.baseline), each.cost.count()});
      if (each.cost < lowest.cost) lowest = each;
    }
  }
  const double most = curves.series.front().points.back().x;
  for (const PlanCandidate& each : result.plan.candidates) {
    if (!each.purchase)
      curves.series.push_back({result.plan.scenario(each.scenario).name,
                               {{0, each.cost.count()}, {most, each.cost.count()}}});
  }
  curves.markers.push_back(
      {static_cast<double>(lowest.reservation.baseline),
       fmt::format("lowest: {} at {}", money(lowest.cost), figure(lowest.reservation.baseline))});
  return {"Cost against baseline, " + result.plan.scenario(like.offer.scenario).name,
          fmt::format("With at most {} slots{}.{}", figure(like.reservation.maximum),
                      like.reservation.fluid_scaling ? " and fluid scaling" : "",
                      result.plan.long_enough ? " A commitment is owed for its whole term." : ""),
          std::move(curves)};
}

}  // namespace

std::vector<Chart> plan_charts(const PlanResult& result) {
  std::vector<Chart> charts;
  if (!result.costs_by_baseline.empty()) charts.push_back(baseline_chart(result));
  if (result.trace) charts.push_back(slots_chart(*result.trace));
  return charts;
}

}  // namespace bqworth
