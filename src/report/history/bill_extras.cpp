// A bill as charts and as a workbook.
#include <fmt/core.h>

#include "report/history/bill_report.hpp"
#include "report/history/history_basis.hpp"
#include "report/history/slots_chart.hpp"
#include "report/ledger.hpp"

namespace bqworth {
namespace {

Chart cost_bars(std::string title, const BillView& view, std::vector<Bars::Bar> bars) {
  return {std::move(title), "",
          Bars{money_axis("Cost" + for_period(view.history), view.money), {}, std::move(bars)}};
}

void add_card_rows(Sheet& sheet, const char* key, const BillView& view, const NamedCard& named,
                   std::size_t index, std::vector<Money> PricedHistory::*amounts) {
  using enum Entry::Kind;
  for (const PricedHistory* way : view.ways()) {
    sheet.add_row(view.money.currency)
        .set(key, named.name)
        .set("scenario", way->name)
        .set("currency", view.money.currency.code)
        .set("cost", money, (way->*amounts)[index].count())
        .set_count("jobs", named.card.jobs)
        .set("billed_bytes", count, named.card.billed.value())
        .set("slot_ms", count, named.card.slot_ms.value())
        .set_count("unknown_bytes_jobs", named.card.unknown_bytes_jobs);
  }
}

}  // namespace

std::vector<Chart> bill_charts(const BillView& view) {
  constexpr std::size_t most_groups = 12;
  std::vector<Chart> charts;
  std::vector<Bars::Bar> bars;
  for (const std::size_t group :
       std::span(view.groups).first(std::min(view.groups.size(), most_groups))) {
    const Money cost = view.lead->by_group[group];
    bars.push_back(
        {group_name(view.bill.groups[group].name), view.money(cost), {{0, cost.count()}}});
  }
  if (bars.size() > 1)
    charts.push_back(cost_bars(fmt::format("The top spenders by {}, {}", view.key, view.lead->name),
                               view, bars));

  bars.clear();
  std::vector<ChargedWay> charged;
  for (const PricedHistory* way : view.ways()) {
    if (!known(way->cost.value)) continue;
    bars.push_back({view.way_label(*way), view.cost_text(*way), {{0, way->cost.value.count()}}});
    if (!way->slots || way == &view.bill.current) continue;
    const auto index = static_cast<std::size_t>(way - view.bill.scenarios.data());
    charged.push_back({way->name, view.bill.accounts[index].scenario.reservation, *way->slots});
  }
  if (bars.size() > 1) charts.push_back(cost_bars("Each way of paying", view, bars));
  if (!charged.empty() && !view.history.period.empty())
    charts.push_back(slots_chart(view.history, charged));
  return charts;
}

void add_bill_sheets(Report& report, const BillView& view,
                     const std::vector<PriceAccount>& accounts, const PriceList& prices) {
  using enum Entry::Kind;
  const Bill& bill = view.bill;
  Sheet summary("Summary");
  Ledger ledger("");
  for (const PricedHistory* way : view.ways()) {
    Scenario owner;
    owner.name = way->name;
    owner.currency = view.money.currency;
    summary.add_row(owner.currency)
        .set("scenario", way->name)
        .set("currency", owner.currency.code)
        .set("cost", money,
             ledger.add(owner, "", known(way->cost.value) ? way->lines : BilledLines(), "total")
                 .total.standing_for(way->cost.value.count()))
        .set("cost_is_lower_bound", way->at_least() ? "true" : "false")
        .set("ruled_out", view.ruled_out(*way) ? "true" : "false")
        .set("monthly_cost", money, way->monthly)
        .set_count("jobs", bill.total.jobs)
        .set("billed_bytes", count, bill.total.billed.value())
        .set("slot_ms", count, bill.total.slot_ms.value());
    if (way->slots) add_slot_columns(summary, *way->slots);
  }
  Sheet groups("Groups");
  for (const std::size_t group : view.groups)
    add_card_rows(groups, "group", view, bill.groups[group], group, &PricedHistory::by_group);
  Sheet days("Days");
  for (std::size_t day = 0; day < view.history.days.size(); ++day)
    add_card_rows(days, "day", view, bill.days[day], day, &PricedHistory::by_day);
  report.sheets = {std::move(summary), assumptions_sheet(accounts, prices), ledger.take(),
                   std::move(days)};
  if (groups.size() == 0) return;
  report.tidy_sheet = report.sheets.size();
  report.sheets.push_back(std::move(groups));
}

}  // namespace bqworth
