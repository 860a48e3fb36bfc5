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

// The parts of the table, in order.
enum class TablePart : std::uint8_t { moved, unchanged, open, not_run, removed };

TablePart part_of(const DiffItem& item) {
  const auto is = [&](Standing standing) {
    return std::ranges::count(item.priced, standing, &PricedItem::standing) > 0;
  };
  if (item.status == ItemStatus::unchanged) return TablePart::unchanged;
  if (item.status == ItemStatus::unmeasured)
    return is(Standing::open) ? TablePart::open : TablePart::not_run;
  return is(Standing::counted) ? TablePart::moved : TablePart::removed;
}

bool cost_moved(const DiffItem* item) {
  return std::ranges::any_of(
      item->priced, [](const PricedItem& each) { return each.before.cost() != each.after.cost(); });
}

std::string status_text(const DiffResult& result, std::span<const DiffItem* const> items) {
  if (items.front()->status == ItemStatus::unchanged && std::ranges::any_of(items, cost_moved))
    return "within noise";
  std::vector<std::string> texts;
  for (const DiffItem* item : items) {
    const std::string why =
        item->status == ItemStatus::unmeasured ? why_left_out(result, *item) : "";
    add_once(texts, why.empty() ? std::string(name_of(item->status)) : why);
  }
  return texts.size() > 2 ? "various" : listed(texts, "or");
}

std::vector<ItemRow> item_rows(const DiffResult& result, std::size_t top) {
  constexpr std::size_t most_open = 5;
  std::vector<ItemRow> rows;
  const auto add = [&](TablePart part, std::size_t most) {
    std::vector<const DiffItem*> items;
    for (const DiffItem& item : result.items) {
      if (part_of(item) == part) items.push_back(&item);
    }
    const std::size_t alone = items.size() > most + 1 ? most : items.size();
    const std::size_t all = items.size();
    const std::optional<std::size_t> rose_most = result.largest_rise;
    std::size_t place = 0;
    std::erase_if(items, [&](const DiffItem* item) {
      if (place++ >= alone && !(rose_most && item == &result.items[*rose_most])) return false;
      rows.push_back({item_name(*item), status_text(result, {&item, 1}), {item}});
      return true;
    });
    if (!items.empty())
      rows.push_back({counted(items.size(), items.size() < all ? "other" : "item"),
                      status_text(result, items), items});
  };
  add(TablePart::moved, top);
  add(TablePart::unchanged, 0);
  add(TablePart::open, std::max(top / 3, most_open));
  add(TablePart::not_run, 0);
  add(TablePart::removed, 0);
  return rows;
}

enum class Amount : std::uint8_t { before, change };

// Adds a column of the items that count, with their total in the last row. What the others cost
// stands in square brackets.
void add_amounts(Table& table, const DiffResult& result, const std::vector<ItemRow>& rows,
                 std::size_t scenario, std::string heading, Amount amount, Per per) {
  const bool is_change = amount == Amount::change;
  std::vector<Money> counted_amounts;
  std::vector<std::size_t> counted_rows;
  const MoneyText money = money_of(result, scenario);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Money counted_sum(0);
    Money other_sum(0);
    bool counts = false;
    for (const DiffItem* item : rows[i].items) {
      const PricedItem& priced = item->priced[scenario];
      const Money each =
          is_change ? item->change(scenario, per) : item->costs(scenario, per).before;
      (priced.counts() ? counted_sum : other_sum) += each;
      counts = counts || priced.counts();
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
  const bool has_total = !counted_rows.empty() || result.sides.nothing_ran;
  table.rows.back().emplace_back(has_total ? text(shown.total) : "unknown");
  table.columns.push_back({std::move(heading), Table::right});
}

// Beside the last column, each change as a share of the cost before.
void add_shares(Table& table, const std::vector<ItemRow>& rows, std::size_t scenario,
                const DiffTotal& total, Per per) {
  const auto add = [](Cell& cell, Ratio share) {
    if (std::isfinite(share.count()) && share != Ratio(0))
      cell.aside = with_sign(percent(share.count()));
  };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const DiffItem& item = *rows[i].items.front();
    if (rows[i].items.size() == 1)
      add(table.rows[i].back(), item.change(scenario, per) / item.costs(scenario, per).before);
  }
  add(table.rows.back().back(), total.relative.value);
}

}  // namespace

Table changes_table(const DiffResult& result, std::size_t top) {
  const std::vector<ItemRow> rows = item_rows(result, top);
  if (rows.empty()) return {};
  Table table{"", {{"Item"}, {"Status"}}, {}};
  for (const ItemRow& row : rows) table.rows.push_back({row.name, row.status});
  table.rows.push_back({"Total counted", ""});
  std::vector<std::size_t> scenarios;
  for (std::size_t i = 0; i < result.prices.size(); ++i) {
    if (!result.prices[i].unpriced()) scenarios.push_back(i);
  }
  // Where each side has its own volumes, a run says little.
  const Per first = result.terms.volumes.measured ? Per::month : Per::run;
  const std::string period = first == Per::month ? ", a month" : ", a run";
  for (const std::size_t i : scenarios) {
    const ScenarioDiff& totals = result.scenarios[i];
    const bool alone = scenarios.size() == 1;
    const std::string name = alone ? "Change" : result.scenario(i).name;
    if (alone) add_amounts(table, result, rows, i, "Before" + period, Amount::before, first);
    add_amounts(table, result, rows, i, name + period, Amount::change, first);
    if (alone)
      add_shares(table, rows, i, first == Per::run ? totals.per_run : totals.judged(), first);
    if (result.terms.per() != first)
      add_amounts(table, result, rows, i, name + ", a month", Amount::change, Per::month);
  }
  return table;
}

Table meters_table(const DiffResult& result) {
  Table table{"Means of the runs", {{"Item"}}, {}};
  for (const char* heading : {"Runs", "Billed before", "after", "Slot-ms before", "after"})
    table.columns.push_back({heading, Table::right});
  for (const DiffItem& item : result.items) {
    const TablePart part = part_of(item);
    if (part != TablePart::moved && part != TablePart::open) continue;
    const Side& before = item.before;
    const Side& after = item.after;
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

Chart changes_chart(const DiffResult& result, std::size_t scenario) {
  constexpr std::size_t most_bars = 12;
  const MoneyText money = money_of(result, scenario);
  std::vector<std::pair<Money, const DiffItem*>> changes;
  for (const DiffItem& item : result.items) {
    const Money change = item.change(scenario, result.terms.per());
    if (known(change) && !item.priced[scenario].within_noise) changes.emplace_back(change, &item);
  }
  std::ranges::stable_sort(changes, {},
                           [](const auto& each) { return -std::abs(each.first.count()); });
  changes.resize(std::min(changes.size(), most_bars));
  Bars bars{money_axis(fmt::format("Change in cost{}", period_of(result)), money),
            {"saves", "adds"}};
  for (const auto& [change, item] : changes)
    bars.bars.push_back({item_name(*item),
                         with_sign(money(change)),
                         {{0, change.count(), change > Money(0) ? 1U : 0U}}});
  return {"The largest changes, " + result.scenario(scenario).name,
          "Changes within the noise are left out.", std::move(bars)};
}

}  // namespace bqworth
