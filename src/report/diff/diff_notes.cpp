// What a reader of a diff must know about how its items were matched and weighed.
#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/diff/diff_report.hpp"

namespace bqworth {
namespace {

// "b for a"
std::vector<std::string> successions(const DiffResult& result, Lineage lineage) {
  std::vector<std::string> pairs;
  for (const DiffItem& item : result.items) {
    if (item.lineage == lineage)
      pairs.push_back(fmt::format("{} for {}", item_name(item), item.former_name));
  }
  return pairs;
}

std::string spread_text(const Spread& spread) {
  if (spread.assumed) {
    return fmt::format(
        "With one run a side and fewer than {} matched items, the noise of slot time is assumed: "
        "about {} a run, as in real runs of other queries. Run each side twice or more to measure "
        "yours.",
        Spread::fewest_items, percent(spread.per_run));
  }
  return fmt::format(
      "With one run a side, slot time is judged against the spread of the changes in {}: about {} "
      "a run. Run each side twice or more to measure each item's own.",
      counted(static_cast<std::size_t>(spread.degrees_of_freedom), "item"),
      percent(spread.per_run));
}

}  // namespace

Notes diff_notes(const DiffResult& result) {
  Notes notes;
  const auto note_if = [&](bool applies, const char* id, std::string text) {
    if (applies) notes.push_back({id, std::move(text)});
  };
  if (result.uneven_runs) {
    const DiffItem& item = result.items[*result.uneven_runs];
    notes.push_back(
        {"run-counts",
         fmt::format("Run counts differ: {} has {} before and {} after. If the sides are two "
                     "histories, give --volume measured to count how often each item ran.",
                     item_name(item), counted(item.before.runs.size(), "run"),
                     counted(item.after.runs.size(), "run"))});
  }
  std::vector<std::string> unlike;
  for (const DiffItem& item : result.items) {
    const auto is_unlike = [](ItemGap gap) {
      return gap == ItemGap::incremental_then_full || gap == ItemGap::full_then_incremental;
    };
    if (std::ranges::any_of(item.priced, is_unlike, &PricedItem::gap))
      unlike.push_back(item_name(item));
  }
  note_if(!unlike.empty(), "not-comparable",
          fmt::format("A full build and an incremental one are not comparable: {}.",
                      listed(unlike, "and", items_named)));
  const std::vector<std::string> renames = successions(result, Lineage::renamed);
  note_if(!renames.empty(), "renamed",
          fmt::format("Taken as renamed: {}.", listed(renames, "and", items_named)));
  const std::size_t edits = successions(result, Lineage::edited).size();
  note_if(edits > 0, "matched-by-hash",
          fmt::format("An edit changes a query's hash, so {} compared with the most alike "
                      "of those that are gone. To match them exactly, give --by label:NAME.",
                      counted(edits, "new query is", "new queries are")));
  const VolumeMisses& misses = result.volume_misses;
  note_if(!misses.without_volume.empty(), "no-volume",
          fmt::format("The file of volumes has none for {}. Add them, or a volume for \"*\".",
                      listed(misses.without_volume, "and", items_named)));
  note_if(!misses.unused_names.empty(), "unused-volume",
          fmt::format("No item has these names from the file of volumes: {}. Check their spelling.",
                      listed(misses.unused_names, "and", 5)));
  note_if(
      std::ranges::any_of(result.scenarios,
                          [](const ScenarioDiff& each) { return each.per_run.rests_on_spread; }),
      result.spread.assumed ? "assumed-noise" : "one-run-a-side", spread_text(result.spread));
  note_if(!result.sides.key, "one-query",
          "The jobs have no name, so each side is taken as runs of one query. Name them with --by "
          "KEY.");
  note_if(result.sides.from_dbt && !result.sides.nothing_ran, "last-statement",
          "These are the costs of each model's last statement, which is all that dbt reports. "
          "Exports of the builds' jobs hold its hooks and temporary tables too.");
  return notes;
}

}  // namespace bqworth
