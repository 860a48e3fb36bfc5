// A bill as charts.
#include <fmt/core.h>

#include "report/history/bill_report.hpp"
#include "report/history/history_basis.hpp"
#include "report/history/slots_chart.hpp"

namespace bqworth {

std::vector<Chart> bill_charts(const BillResult& result) {
  constexpr std::size_t most_groups = 12;
  const MoneyText money = money_of(result.bill);
  std::vector<Chart> charts;
  const auto add_bars = [&](std::string title, std::vector<Bars::Bar> bars) {
    if (bars.size() < 2) return;
    charts.push_back(
        {std::move(title), "",
         Bars{money_axis("Cost" + for_period(result.history), money), {}, std::move(bars)}});
  };
  const PricedHistory& lead = *result.verdict.lead;
  std::vector<Bars::Bar> spenders;
  for (const std::size_t group :
       std::span(result.groups).first(std::min(result.groups.size(), most_groups))) {
    const Money cost = lead.by_group[group];
    spenders.push_back(
        {group_name(result.bill.groups[group].name), money(cost), {{0, cost.count()}}});
  }
  add_bars(fmt::format("The top spenders by {}, {}", result.grouped_by, lead.name), spenders);

  std::vector<Bars::Bar> ways;
  for (const PricedHistory& way : ways_shown(result.bill)) {
    if (way.is_priced())
      ways.push_back({way_label(way), cost_text(way, money), {{0, way.cost.value.count()}}});
  }
  add_bars("Each way of paying", ways);
  if (result.trace) charts.push_back(slots_chart(*result.trace));
  return charts;
}

}  // namespace bqworth
