#include "report/diff/diff_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/text.hpp"
#include "report/basis.hpp"

namespace bqworth {
namespace {

// "Cost change a run: +$6.25 on-demand, +$0.02 enterprise"
std::string diff_title(const DiffView& view) {
  std::vector<std::string> changes;
  for (std::size_t i = 0; i < view.result.scenarios.size(); ++i) {
    const DiffTotal& total = view.result.scenarios[i].judged();

    if (!known(total.change.value)) continue;
    changes.push_back(fmt::format("{} {}{}", with_sign(view.money(i)(total.change.value)),
                                  view.scenario(i).name,
                                  view.is_complete(i) ? "" : " (incomplete)"));
  }
  if (changes.empty()) return "Cost change: not known";
  return fmt::format("Cost change{}: {}", view.period(), fmt::join(changes, ", "));
}

// "b for a", where an item was added that bills what a removed one did.
std::vector<std::string> likely_renames(const DiffResult& result) {
  std::map<double, const DiffItem*> removed;
  for (const DiffItem& item : result.items) {
    const double billed = item.matched.before.sample.billed.estimate.mean;
    if (item.status == ItemStatus::removed && billed > 10 * least_billed.count())
      removed.emplace(billed, &item);
  }
  std::vector<std::string> pairs;
  for (const DiffItem& item : result.items) {
    const double billed = item.matched.after.sample.billed.estimate.mean;
    if (item.status == ItemStatus::added && known(billed) && removed.contains(billed))
      pairs.push_back(fmt::format("{} for {}", item_name(item), item_name(*removed.at(billed))));
  }
  return pairs;
}

void add_diff_notes(Notes& notes, const DiffView& view) {
  const DiffResult& result = view.result;
  const auto note_if = [&](bool applies, const char* id, std::string text) {
    if (applies) notes.push_back({id, std::move(text)});
  };
  std::vector<std::string> unlike;
  for (const DiffItem& item : result.items) {
    if (!item.matched.comparable) unlike.push_back(item_name(item));
  }
  note_if(
      !unlike.empty(), "not-comparable",
      fmt::format("A full build and an incremental one are not comparable: {}. Build both sides "
                  "the same way, for one with --full-refresh.",
                  listed(unlike, "and", 3)));
  const std::vector<std::string> renames = likely_renames(result);
  note_if(!renames.empty(), "renamed",
          fmt::format("These may be new names, as they bill the same, but count as added: {}. To "
                      "leave one out, "
                      "give --where '{}!=NAME'.",
                      listed(renames, "and", 3), result.key));
  const std::vector<std::string> without = view.names_without_volume();
  note_if(!without.empty(), "no-volume",
          fmt::format("The file of volumes has none for {}. Add them, or a volume for \"*\".",
                      listed(without, "and", 3)));
  const std::vector<std::string> unused = view.unused_volumes();
  note_if(!unused.empty(), "unused-volume",
          fmt::format("No item has these names from the file of volumes: {}. Check their spelling.",
                      listed(unused, "and", 5)));
  note_if(known(result.spread.per_run) && std::ranges::any_of(result.scenarios,
                                                              [](const ScenarioDiff& each) {
                                                                return each.per_run.rests_on_spread;
                                                              }),
          "one-run-a-side",
          fmt::format(
              "With one run a side, slot time is judged against the spread of the changes in {}: "
              "about {} a run. An hour that slows them all can still pass for a change.",
              counted(result.spread.items, "item"), percent(result.spread.per_run)));
  note_if(result.key == "query_hash", "matched-by-hash",
          "Queries are matched by their hash, so one that was edited counts as added, and its old "
          "cost is not taken off. Match them by a label with --by label:NAME.");
  note_if(result.key.empty(), "one-query",
          "The jobs have no name, so each side is taken as runs of one query. Name them with --by "
          "KEY.");
  note_if(result.from_dbt, "last-statement",
          "dbt reports only a model's last statement, so its hooks and any temporary table that it "
          "built first are not in these costs.");
}

}  // namespace

Money DiffView::over_period(const DiffItem& item, Money per_run) const {
  const bool by_month = request.volumes.given() && per_run != Money(0);
  return by_month ? per_run * (item.volume * unit::month).in(unit::query) : per_run;
}

std::vector<std::string> DiffView::names_of(std::size_t scenario, Standing standing) const {
  std::vector<std::string> names;
  for (const DiffItem& item : result.items) {
    if (item.priced[scenario].standing == standing) names.push_back(item_name(item));
  }
  return names;
}

std::vector<const DiffItem*> DiffView::broken_items() const {
  std::vector<const DiffItem*> items;
  for (const DiffItem& item : result.items) {
    const Fate fate = item.matched.after.fate;
    if (fate == Fate::failed || fate == Fate::skipped) items.push_back(&item);
  }
  return items;
}

bool DiffView::is_complete(std::size_t scenario) const {
  return known(result.scenarios[scenario].per_run.change.value) && broken_items().empty() &&
         names_of(scenario, Standing::unpriced).empty() &&
         names_of(scenario, Standing::unmatched).empty();
}

std::vector<std::string> DiffView::unused_volumes() const {
  std::set<std::string_view> used{Volumes::every_other};
  for (const DiffItem& item : result.items)
    used.insert(request.volumes.entry_for(item.matched.name));
  std::vector<std::string> names;
  for (const auto& [name, volume] : request.volumes.by_name) {
    if (!used.contains(name)) names.push_back(name);
  }
  return names;
}

std::vector<std::string> DiffView::names_without_volume() const {
  std::vector<std::string> names;
  for (const DiffItem& item : result.items) {
    const auto costs = [](const PricedItem& each) {
      return each.standing != Standing::left_out &&
             (each.before.cost() > Money(0) || each.after.cost() > Money(0));
    };
    if (request.volumes.given() && !known(item.volume) && std::ranges::any_of(item.priced, costs))
      names.push_back(item_name(item));
  }
  return names;
}

std::string_view name_of(ItemStatus status) {
  constexpr std::array<std::string_view, 5> names{"changed", "added", "removed", "unmeasured",
                                                  "unchanged"};
  return names.at(static_cast<std::size_t>(status));
}

std::string item_name(const DiffItem& item) {
  return item.matched.name.empty() ? "(no name)" : item.matched.name;
}

std::string why_left_out(const DiffView& view, const DiffItem& item) {
  constexpr std::array fates{"not run", "", "skipped", "failed", "from the cache"};
  const auto& [name, before, after, comparable, same_sql] = item.matched;
  const auto fate = [&](const Side& side) { return fates.at(static_cast<std::size_t>(side.fate)); };
  if (after.fate != Fate::measured) return fate(after);
  for (std::size_t i = 0; i < item.priced.size(); ++i) {
    if (item.priced[i].standing != Standing::unpriced || view.result.prices[i].unpriced()) continue;
    const Sample& lacking = known(item.priced[i].after.cost()) ? before.sample : after.sample;
    const char* meter = view.scenario(i).on_demand()  ? "billed bytes"
                        : lacking.slot_time.runs == 0 ? "slot time"
                                                      : "wall clock";
    return fmt::format("no {}{}", meter, &lacking == &before.sample ? " before" : "");
  }
  if (name.empty()) return "nothing to match";
  if (before.fate != Fate::measured && before.fate != Fate::absent)
    return fmt::format("{} before", fate(before));
  std::string kinds = fmt::format("{}, then {}", before.statement, after.statement);
  std::ranges::replace(kinds, '_', ' ');
  return comparable ? "" : kinds;
}

std::string with_sign(std::string amount) {
  const bool above_zero =
      amount.front() != '-' && amount.find_first_of("123456789") != std::string::npos;
  return above_zero ? amount.insert(0, 1, '+') : amount;
}

Report diff_report(const DiffView& view, Extras extras) {
  const DiffResult& result = view.result;
  Report report{"diff", diff_title(view), {}, {}, {}, {}};
  Section& section = report.sections.emplace_back();
  for (std::size_t i = 0; i < result.scenarios.size(); ++i) {
    section.findings.push_back(diff_finding(view, i));
    if (view.request.limit.given()) report.checks.push_back(diff_check(view, i));
    if (!extras.charts) continue;
    Chart chart = changes_chart(view, i);
    if (std::get<Bars>(chart.figure).bars.size() > 1) section.charts.push_back(std::move(chart));
  }
  add_if_filled(section.tables, changes_table(view));
  add_if_filled(report.details, meters_table(view));
  add_diff_notes(report.notes, view);
  append(report.notes, result.notes);

  add_diff_data(report.data, view);
  add_input(report, result.account.input, result.account.runs, "measured run");
  const Volumes& volumes = view.request.volumes;
  if (!result.key.empty()) report.basis.push_back(fmt::format("Matched by {}.", result.key));
  if (volumes.given())
    report.basis.push_back(fmt::format("Volume: {}.", volumes.file.empty()
                                                          ? volumes.of_all.typed
                                                          : "by name, from " + volumes.file));
  add_prices(report, result.prices, view.prices);
  add_sampling(report, view.sampling);
  if (extras.sheets) add_diff_sheets(report, view);
  return report;
}

}  // namespace bqworth
