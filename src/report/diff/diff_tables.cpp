// A diff item by item.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/diff/diff_report.hpp"
#include "report/totals.hpp"

namespace bqworth {
namespace {

// One item, or several that are not worth a row each.
struct ItemRow {
  std::string name;
  std::string status;
  std::vector<const DiffItem*> items;
};

std::string status_text(ItemStatus status, std::span<const DiffItem* const> items) {
  const auto moved = [](const DiffItem* item) {
    return std::ranges::any_of(
        item->priced, [](const PricedItem& each) { return std::abs(each.change().count()) > 0; });
  };
  const bool noisy = status == ItemStatus::unchanged && std::ranges::any_of(items, moved);
  return std::string(noisy ? "within noise" : name_of(status));
}

std::vector<ItemRow> item_rows(const DiffView& view) {
  constexpr std::size_t most_not_counted = 5;
  std::vector<ItemRow> rows;
  const auto add = [&](std::initializer_list<ItemStatus> statuses, std::size_t most) {
    std::vector<const DiffItem*> items;
    for (const DiffItem& item : view.result.items) {
      if (std::ranges::count(statuses, item.status) > 0) items.push_back(&item);
    }
    const std::size_t alone = items.size() > most + 1 ? most : items.size();
    for (const DiffItem* item : std::span(items).first(alone)) {
      const std::string why =
          item->status == ItemStatus::unmeasured ? why_left_out(view, *item) : "";
      rows.push_back(
          {item_name(*item), why.empty() ? status_text(item->status, {&item, 1}) : why, {item}});
    }
    items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(alone));
    if (!items.empty())
      rows.push_back({counted(items.size(), alone > 0 ? "other" : "item"),
                      status_text(*statuses.begin(), items), items});
  };
  add({ItemStatus::changed, ItemStatus::added}, view.top);
  add({ItemStatus::unchanged}, 0);
  add({ItemStatus::unmeasured}, std::max(view.top / 3, most_not_counted));
  add({ItemStatus::removed}, std::max(view.top / 3, most_not_counted));
  return rows;
}

using Amount = Money (*)(const PricedItem&);

// Adds a column of the items that count, with their total in the last row. What the others cost
// stands in square brackets.
void add_amounts(Table& table, const DiffView& view, const std::vector<ItemRow>& rows,
                 std::size_t scenario, std::string heading, Amount amount, bool over_period,
                 bool is_change) {
  std::vector<Money> counted_amounts;
  std::vector<std::size_t> counted_rows;
  const MoneyText money = view.money(scenario);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Money counted_sum(0);
    Money other_sum(0);
    bool counts = false;
    for (const DiffItem* item : rows[i].items) {
      const PricedItem& priced = item->priced[scenario];
      const Money each = over_period ? view.over_period(*item, amount(priced)) : amount(priced);
      (priced.standing == Standing::counted ? counted_sum : other_sum) += each;
      counts = counts || priced.standing == Standing::counted;
    }
    table.rows[i].push_back(is_change              ? "not counted"
                            : other_sum > Money(0) ? fmt::format("[{}]", money(other_sum))
                                                   : "");
    if (!counts) continue;
    counted_rows.push_back(i);
    counted_amounts.push_back(counted_sum);
  }
  const ShownSum shown = shown_sum(counted_amounts, money);
  const auto text = [&](const std::string& each) { return is_change ? with_sign(each) : each; };
  for (std::size_t i = 0; i < counted_rows.size(); ++i)
    table.rows[counted_rows[i]].back() = text(shown.lines[i]);
  table.rows.back().emplace_back(counted_rows.empty() ? "unknown" : text(shown.total));
  table.columns.push_back({std::move(heading), Table::right});
}

// Beside the last column, each change as a share of the cost before.
void add_shares(Table& table, const std::vector<ItemRow>& rows, std::size_t scenario,
                const DiffTotal& total) {
  const auto add = [](Cell& cell, Ratio share) {
    if (std::isfinite(share.count()) && share != Ratio(0))
      cell.aside = with_sign(percent(share.count()));
  };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const PricedItem& priced = rows[i].items.front()->priced[scenario];
    if (rows[i].items.size() == 1)
      add(table.rows[i].back(), priced.change() / priced.before.cost());
  }
  add(table.rows.back().back(), total.relative.value);
}

}  // namespace

Table changes_table(const DiffView& view) {
  const std::vector<ItemRow> rows = item_rows(view);
  if (rows.empty()) return {};
  Table table{"", {{"Item"}, {"Status"}}, {}};
  for (const ItemRow& row : rows) table.rows.push_back({row.name, row.status});
  table.rows.push_back({"Total counted", ""});
  std::vector<std::size_t> scenarios;
  for (std::size_t i = 0; i < view.result.prices.size(); ++i) {
    if (!view.result.prices[i].unpriced()) scenarios.push_back(i);
  }
  const Amount change = [](const PricedItem& item) { return item.change(); };
  for (const std::size_t i : scenarios) {
    const std::string name = scenarios.size() > 1 ? view.scenario(i).name : "Change";
    if (scenarios.size() == 1) {
      add_amounts(
          table, view, rows, i, "Before, a run",
          [](const PricedItem& item) { return item.before.cost(); }, false, false);
    }
    add_amounts(table, view, rows, i, name + ", a run", change, false, true);
    if (scenarios.size() == 1) add_shares(table, rows, i, view.result.scenarios[i].per_run);
    if (view.request.volumes.given())
      add_amounts(table, view, rows, i, name + ", a month", change, true, true);
  }
  return table;
}

Table meters_table(const DiffView& view) {
  Table table{"Means of the runs", {{"Item"}}, {}};
  for (const char* heading : {"Runs", "Billed before", "after", "Slot-ms before", "after"})
    table.columns.push_back({heading, Table::right});
  for (const DiffItem& item : view.result.items) {
    const auto& [name, before, after, comparable, same_sql] = item.matched;
    const auto bytes = [](const Side& side) {
      return side.runs.empty() ? "" : shown(Bytes(side.sample.billed.estimate.mean));
    };
    const auto slots = [](const Side& side) {
      return side.runs.empty() ? "" : figure(side.sample.slot_time.estimate.mean);
    };
    table.rows.push_back({item_name(item),
                          fmt::format("{} and {}", before.runs.size(), after.runs.size()),
                          bytes(before), bytes(after), slots(before), slots(after)});
  }
  return table;
}

Chart changes_chart(const DiffView& view, std::size_t scenario) {
  constexpr std::size_t most_bars = 12;
  const MoneyText money = view.money(scenario);
  std::vector<std::pair<Money, const DiffItem*>> changes;
  for (const DiffItem& item : view.result.items) {
    const Money change = view.over_period(item, item.priced[scenario].change());
    if (known(change) && !item.priced[scenario].within_noise) changes.emplace_back(change, &item);
  }
  std::ranges::stable_sort(changes, {},
                           [](const auto& each) { return -std::abs(each.first.count()); });
  changes.resize(std::min(changes.size(), most_bars));
  Bars bars{money_axis(fmt::format("Change in cost{}", view.period()), money), {"saves", "adds"}};
  for (const auto& [change, item] : changes)
    bars.bars.push_back({item_name(*item),
                         with_sign(money(change)),
                         {{0, change.count(), change > Money(0) ? 1U : 0U}}});
  return {"The largest changes, " + view.scenario(scenario).name,
          "Changes within the noise are left out.", std::move(bars)};
}

}  // namespace bqworth
