// A diff as data for programs and spreadsheets.
#include <algorithm>
#include <array>

#include "report/diff/diff_report.hpp"
#include "report/ledger.hpp"

namespace bqworth {
namespace {

Data for_each_scenario(const DiffResult& result, const auto& value_of) {
  Data data = Data::object();
  for (std::size_t i = 0; i < result.scenarios.size(); ++i)
    data.set(result.scenario(i).name, value_of(i));
  return data;
}

Data side_data(const DiffResult& result, const DiffItem& item, const Side& side,
               BilledLine PricedItem::*line) {
  if (side.fate != Fate::measured) return {};
  return Data::object()
      .set("runs", side.runs.size())
      .set("billed_bytes", side.sample.billed.estimate.mean)
      .set("slot_ms", side.sample.slot_time.estimate.mean)
      .set("cost",
           for_each_scenario(result, [&](std::size_t i) { return (item.priced[i].*line).cost(); }));
}

Data item_data(const DiffResult& result, const DiffItem& item) {
  const std::string why = why_left_out(result, item);
  Data data =
      Data::object()
          .set("name", item.name)
          .set("status", name_of(item.status))
          .set("reason", why.empty() ? Data() : why)
          .set("before", side_data(result, item, item.before, &PricedItem::before))
          .set("after", side_data(result, item, item.after, &PricedItem::after))
          .set("change",
               for_each_scenario(result, [&](std::size_t i) { return item.change(i, Per::run); }));
  if (!item.former_name.empty()) data.set("former_name", item.former_name);
  if (result.terms.volumes.measured) data.set("runs_per_month_before", item.volume_before);
  if (!result.terms.volumes.given()) return data;
  return std::move(data)
      .set("runs_per_month", item.volume)
      .set("change_per_month",
           for_each_scenario(result, [&](std::size_t i) { return item.change(i, Per::month); }));
}

// Those that count come first, so that the totals are sums of ranges. Returns where they end.
std::size_t add_item_rows(Sheet& sheet, Ledger& ledger, const DiffResult& result,
                          std::size_t index) {
  using enum Entry::Kind;
  const Scenario& scenario = result.scenario(index);
  std::vector<const DiffItem*> items;
  for (const DiffItem& item : result.items) items.push_back(&item);
  const auto counts = [&](const DiffItem* item) { return item->priced[index].counts(); };
  const auto counted_end = std::stable_partition(items.begin(), items.end(), counts);
  const std::size_t end = sheet.size() + static_cast<std::size_t>(counted_end - items.begin());
  for (const DiffItem* item : items) {
    const PricedItem& priced = item->priced[index];
    const auto cost = [&](const Side& side, const BilledLine& line) -> Term {
      if (side.fate != Fate::measured) return counts(item) ? 0 : unknown;
      return ledger.add(scenario, item_name(*item), {line}, "").total;
    };
    sheet.add_row(scenario.currency)
        .set("scenario", scenario.name)
        .set("currency", scenario.currency.code)
        .set("item", item->name)
        .set("status", name_of(item->status))
        .set("reason", why_left_out(result, *item))
        .set("counted", counts(item) ? "true" : "false")
        .set("cost_before", money, cost(item->before, priced.before))
        .set("cost_after", money, cost(item->after, priced.after));
    sheet.set("change", money,
              counts(item) ? sheet.cell("cost_after") - sheet.cell("cost_before") : unknown);
    if (!result.terms.volumes.given()) continue;
    const bool measured = result.terms.volumes.measured;
    if (measured) sheet.set("runs_per_month_before", factor, item->volume_before.count());
    sheet.set("runs_per_month", factor, item->volume.count());
    const Term change = measured
                            ? sheet.cell("cost_after") * sheet.cell("runs_per_month") -
                                  sheet.cell("cost_before") * sheet.cell("runs_per_month_before")
                            : sheet.cell("change") * sheet.cell("runs_per_month");
    sheet.set("change_per_month", money,
              change.standing_for(item->change(index, Per::month).count()));
  }
  return end;
}

}  // namespace

void add_diff_data(Data& data, const DiffResult& result) {
  const auto set = [&](const char* key, const auto& value_of) {
    data.set(key, for_each_scenario(result,
                                    [&](std::size_t i) { return value_of(result.scenarios[i]); }));
  };
  data.set("currency", for_each_scenario(result, [&](std::size_t i) {
             return result.scenario(i).currency.code;
           }));
  set("change", [](const ScenarioDiff& each) { return data_of(each.per_run.change); });
  set("relative_change", [](const ScenarioDiff& each) { return data_of(each.judged().relative); });
  set("cost_before", [](const ScenarioDiff& each) { return each.per_run.before; });
  set("cost_after", [](const ScenarioDiff& each) { return each.per_run.after; });
  set("complete", [](const ScenarioDiff& each) { return each.complete; });
  set("verdict", [](const ScenarioDiff& each) {
    constexpr std::array names{"not-known", "no-change", "within-noise", "rise", "saving"};
    return names.at(static_cast<std::size_t>(each.verdict));
  });
  if (result.terms.volumes.given())
    set("change_per_month", [](const ScenarioDiff& each) { return data_of(each.judged().change); });
  Data::List items;
  items.reserve(result.items.size());
  for (const DiffItem& item : result.items) items.push_back(item_data(result, item));
  data.set("items", std::move(items));
}

void add_diff_sheets(Report& report, const DiffResult& result) {
  using enum Entry::Kind;
  Sheet summary("Summary");
  Sheet items("Items");
  Ledger ledger("item");
  for (std::size_t i = 0; i < result.scenarios.size(); ++i) {
    const ScenarioDiff& totals = result.scenarios[i];
    const std::size_t first = items.size();
    const std::size_t end = add_item_rows(items, ledger, result, i);
    const auto total = [&](const char* key) { return sum(items.cells(key, first, end)); };
    summary.add_row(result.scenario(i).currency)
        .set("scenario", result.scenario(i).name)
        .set("cost_before", money, total("cost_before").standing_for(totals.per_run.before.count()))
        .set("cost_after", money, total("cost_after").standing_for(totals.per_run.after.count()))
        .set("change", money, totals.per_run.change, total("change"));
    if (totals.per_month)
      summary.set("change_per_month", money, totals.per_month->change, total("change_per_month"));
    summary.set("relative_change", share, totals.judged().relative);
  }
  report.tidy_sheet = items.size() > 0 ? 1 : 0;
  report.sheets.push_back(std::move(summary));
  report.sheets.push_back(std::move(items));
  report.sheets.push_back(ledger.take());
  report.sheets.push_back(assumptions_sheet(result.prices, result.price_list));
}

}  // namespace bqworth
