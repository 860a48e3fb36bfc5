// A bill's tables: the ways of paying, the reservations, the groups and the days.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "report/history/bill_report.hpp"
#include "report/history/history_basis.hpp"
#include "report/totals.hpp"

namespace bqworth {
namespace {

void add_figure_columns(Table& table, std::initializer_list<std::string> headings) {
  for (const std::string& heading : headings) table.columns.push_back({heading, Table::right});
}

using Amounts = std::vector<Money> PricedHistory::*;

// One row for each of `shown_cards`, and one for the sum of `others`.
Table cards_table(const BillView& view, std::string heading, const std::vector<NamedCard>& cards,
                  Amounts amounts, std::span<const std::size_t> shown_cards,
                  std::span<const std::size_t> others) {
  const Card& total = view.bill.total;
  std::vector<const PricedHistory*> ways{view.lead};
  if (view.cheapest != nullptr && view.cheapest != view.lead) ways.push_back(view.cheapest);
  Table table{"", {{std::move(heading)}}, {}};
  for (const PricedHistory* way : ways) add_figure_columns(table, {way->name});
  add_figure_columns(table, {"Jobs", "Billed", "Slot-hours"});
  if (total.cache_hits > 0) add_figure_columns(table, {"Cached"});
  if (total.shuffled.any_known()) add_figure_columns(table, {"Shuffled"});
  if (total.spilled.known_part() > 0) add_figure_columns(table, {"Spilled"});

  std::vector<std::vector<Money>> costs(ways.size());
  const auto add_row = [&](std::string name, std::span<const std::size_t> members) {
    Card card;
    for (const std::size_t member : members) card.add(cards[member].card);
    std::vector<Cell> row{std::move(name)};
    for (std::size_t i = 0; i < ways.size(); ++i) {
      Money& cost = costs[i].emplace_back(0);
      for (const std::size_t member : members) cost += (ways[i]->*amounts)[member];
      row.emplace_back(ways[i]->hidden.jobs > 0 && card.unknown_bytes_jobs > 0 && known(cost) ? "≥ "
                                                                                              : "");
    }
    row.insert(row.end(),
               {figure(static_cast<double>(card.jobs)), shown(Bytes(card.billed.value())),
                slot_hours(SlotTime(card.slot_ms.value()))});
    const auto size = [](const ExactSum& sum) {
      return sum.any_known() ? shown(Bytes(sum.known_part())) : "";
    };
    if (total.cache_hits > 0)
      row.emplace_back(card.queries > 0 ? percent(card.cache_hit_rate()) : "");
    if (total.shuffled.any_known()) row.emplace_back(size(card.shuffled));
    if (total.spilled.known_part() > 0) row.emplace_back(size(card.spilled));
    table.rows.push_back(std::move(row));
  };
  for (const std::size_t& each : shown_cards) add_row(group_name(cards[each].name), {&each, 1});
  if (!others.empty()) add_row(counted(others.size(), "other"), others);
  std::vector<Cell> last{"Total"};
  for (std::size_t i = 0; i < ways.size(); ++i) {
    const ShownSum shown = shown_sum(costs[i], view.money);
    for (std::size_t row = 0; row < table.rows.size(); ++row)
      table.rows[row][i + 1].text += shown.lines[row];
    last.emplace_back((ways[i]->at_least() && known(ways[i]->cost.value) ? "≥ " : "") +
                      shown.total);
  }
  last.emplace_back(figure(static_cast<double>(total.jobs)));
  last.resize(table.columns.size());
  if (table.rows.size() > 1) table.rows.push_back(std::move(last));
  return table;
}

}  // namespace

Table ways_table(const BillView& view) {
  const std::vector<const PricedHistory*> ways = view.ways();
  const bool monthly = known(view.history.represents);
  const bool slots =
      std::ranges::any_of(ways, [](auto* way) { return way->slots && known(way->cost.value); });
  const bool idle = std::ranges::any_of(
      ways, [](auto* way) { return way->slots && way->slots->standing > SlotTime(0); });
  Table table{slots ? "Slot time is in slot-hours. Overhead is charged over used, on average. 95% "
                      "of the work waits no longer than Delay."
                    : "",
              {{"Way of paying"}},
              {}};
  add_figure_columns(table, {"Cost"});
  if (monthly) add_figure_columns(table, {"A month"});
  if (slots) add_figure_columns(table, {"Used", "Rounding", "Hold"});
  if (idle) add_figure_columns(table, {"Idle"});
  if (slots) add_figure_columns(table, {"Charged", "Overhead", "Delay"});

  for (const PricedHistory* way : ways) {
    Cell cost = banded(way->cost, view.money);
    if (way->at_least() && known(way->cost.value)) cost.text = "≥ " + cost.text;
    std::vector<Cell> row{view.way_label(*way), cost};
    Cell month = known(way->cost.value) ? banded(way->monthly, view.money) : "";
    if (way->at_least() && known(way->monthly.value)) month = "≥ " + month.text;
    if (slots) month.aside.clear();  // there is no room, and the verdict has its band
    if (monthly) row.push_back(std::move(month));
    if (const auto& account = way->slots; account && known(way->cost.value)) {
      const auto hours = [](SlotTime time) { return time.in(unit::slot_hour); };
      const ShownSum parts = shown_sum({hours(account->used), hours(account->rounding),
                                        hours(account->hold), hours(account->idle)});
      row.insert(row.end(), parts.lines.begin(), parts.lines.end() - (idle ? 0 : 1));
      row.insert(row.end(),
                 {parts.total, figure(account->overhead().count()), wait_text(account->delay.p95)});
    }
    row.resize(table.columns.size());
    table.rows.push_back(std::move(row));
  }
  return table;
}

Table reservations_table(const BillView& view) {
  const std::vector<ReservationBill>& reservations = view.bill.reservations;
  const bool actual = std::ranges::any_of(
      reservations, [](const ReservationBill& own) { return own.actual.has_value(); });
  Table table{"Today's reservations, in slot-hours", {{"Reservation"}}, {}};
  add_figure_columns(table, {"Replayed cost", "Used", "Replayed"});
  if (actual) add_figure_columns(table, {"Charged", "Charged / replayed"});
  for (const ReservationBill& own : reservations) {
    const SlotTime replayed = own.replayed ? own.replayed->charged() : SlotTime(unknown);
    const SlotTime charged =
        own.actual ? own.actual->baseline + own.actual->autoscaled : SlotTime(unknown);
    table.rows.push_back({own.name, view.money(own.cost), slot_hours(own.used),
                          slot_hours(replayed), slot_hours(charged), shown(charged / replayed)});
    table.rows.back().resize(table.columns.size());
  }
  return table;
}

Table groups_table(const BillView& view) {
  const std::span<const std::size_t> groups = view.groups;
  const std::size_t count = groups.size() > view.top + 1 ? view.top : groups.size();
  return cards_table(view, view.key, view.bill.groups, &PricedHistory::by_group,
                     groups.first(count), groups.subspan(count));
}

Table days_table(const BillView& view) {
  const std::vector<NamedCard>& days = view.bill.days;
  std::vector<std::size_t> order(days.size() - (days.back().card.jobs == 0 ? 1 : 0));
  std::iota(order.begin(), order.end(), std::size_t{0});
  return cards_table(view, "Day (Pacific)", days, &PricedHistory::by_day, order, {});
}

}  // namespace bqworth
