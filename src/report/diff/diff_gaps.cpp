// Why some items' changes are not known, and what to do about it.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "report/diff/diff_report.hpp"

namespace bqworth {
namespace {

struct GapWords {
  std::string label;  // for a table's cell
  std::string cause;  // a clause
  std::string fix;    // whole sentences
};

constexpr const char* export_the_jobs =
    "Compare exports of the builds' jobs (`bqworth sql jobs`), or leave such a node out with "
    "--where 'unique_id!=NAME'.";

GapWords words_for_missing_figure(const Side& side, bool by_bytes, bool from_dbt) {
  switch (side.omission) {
    case Omission::dry_run:
      if (by_bytes) break;
      return {"dry run", "a dry run has no slot time", "Run the queries, or gate on on-demand."};
    case Omission::no_job:
      return {
          "no job",
          "dbt reports no job (it has none after `dbt compile` or `dbt docs generate`, nor for a "
          "Python model)",
          "Keep the run_results.json that `dbt build` wrote, and leave a Python model out with "
          "--where 'unique_id!=NAME'."};
    case Omission::closing_statement:
      return {"no figures",
              "dbt reports a job without figures (such as the closing DROP of copy_partitions)",
              export_the_jobs};
    case Omission::microbatch:
      return {"microbatch", "dbt gives no figures for a microbatch model", export_the_jobs};
    case Omission::unfinished:
      return {"still running", "a job had not finished", "Export the jobs again when it has."};
    case Omission::hidden_bytes:
      return {"hidden bytes",
              "a table was built with much slot time and no billed bytes (row-level security hides "
              "them)",
              "Gate on slot time with --scenario enterprise, or leave it out with --where."};
    case Omission::partial_data:
      return {"partial data", "dbt did not build it from all the data",
              "Give the results of `dbt build` on both sides, without --empty and --sample."};
    case Omission::unexplained:
      break;
  }
  const std::string meter = by_bytes                          ? "billed bytes"
                            : side.sample.slot_time.runs == 0 ? "slot time"
                                                              : "wall clock";
  return {"no " + meter, "there is no figure for " + meter,
          from_dbt ? export_the_jobs : "Export the jobs with `bqworth sql jobs`."};
}

GapWords words_for_fate(Fate fate, bool is_before) {
  constexpr std::array labels{"not run", "",       "nothing to do",
                              "skipped", "failed", "from the cache"};
  const char* label = labels.at(static_cast<std::size_t>(fate));
  if (fate == Fate::cached)
    return {label, "the answer came from the cache", "Run it with the cache turned off."};
  return {label, "there is no finished run", is_before ? "Give a BEFORE in which it ran." : ""};
}

GapWords words_for_gap(const DiffView& view, const DiffItem& item, std::size_t scenario) {
  const PricedItem& priced = item.priced[scenario];
  const MatchedItem& matched = item.matched;
  const Side& side = priced.gap_is_before ? matched.before : matched.after;
  const auto on_its_side = [&](GapWords words) {
    if (!priced.gap_is_before) return words;
    return GapWords{words.label + " before", words.cause + " in BEFORE", words.fix};
  };
  switch (priced.gap) {
    case ItemGap::none:
      break;
    case ItemGap::may_be_deleted:
    case ItemGap::not_measured:
      return on_its_side(words_for_fate(side.fate, priced.gap_is_before));
    case ItemGap::no_figure:
      return on_its_side(words_for_missing_figure(side, view.scenario(scenario).on_demand(),
                                                  view.result.from_dbt));
    case ItemGap::broke_off:
      return {"broke off", "it was cancelled, hit a limit, or failed after using more than before",
              "Make it cheaper, or let it run to the end."};
    case ItemGap::no_name:
      return {"nothing to match", "jobs without a name cannot be matched",
              "Name them with --by KEY, leave them out with --where, or give --volume measured."};
    case ItemGap::maybe_not_new:
      return {"no baseline", "BEFORE is empty or in doubt, so what it lacks may not be new",
              "Give a BEFORE that holds a whole run of the base branch."};
    case ItemGap::became_view:
      return {"now a view",
              "a table that becomes a view saves nothing by itself: its readers do the work",
              "Build its readers too. If they rose by no more than the table cost, judge by hand "
              "how often the view is read."};
    case ItemGap::unread_view:
      return {
          "edited view", "a view costs what its readers do, and none of them was built",
          "Build a model or test that reads it, or leave it out with --where 'unique_id!=NAME'."};
    case ItemGap::unlike_builds:
      if (matched.after.build == Build::full) {
        return {"incremental, then full", "an incremental model was built in full",
                "Run `dbt clone` before the build, so that its table is there, or build both sides "
                "with --full-refresh."};
      }
      return {"full, then incremental", "a full build is set against an incremental one",
              "Build the base branch twice and keep the second result, or build both sides with "
              "--full-refresh."};
    case ItemGap::mixed_statements:
      return on_its_side({"mixed statements",
                          "one name covers several types of statement, and nothing says which make "
                          "up a run",
                          "Export the label dbt_invocation_id, add --within statement_type, or "
                          "give --volume measured."});
    case ItemGap::only_a_bound:
      return on_its_side(
          {"only a bound",
           fmt::format("a dry run gives only {} bound", side.may_be_less ? "an upper" : "a lower"),
           "Run the query on both sides."});
    case ItemGap::edited_snapshot:
      return {"edited snapshot", "dbt reports a snapshot's MERGE, and not its query",
              export_the_jobs};
    case ItemGap::resembles_another:
      if (view.result.by_hash) {
        return {"new or rewritten", "a new query may replace one that read other tables",
                "Match them by a label with --by label:NAME, or give --volume measured."};
      }
      return {"new or renamed",
              fmt::format("it may be new, or {} renamed and edited", matched.former_name),
              "Rename a model in a change of its own. If it is new, leave the other out with "
              "--where 'unique_id!=NAME'."};
    case ItemGap::guessed_saving:
      return {"", "the saving holds only if a query that is gone was edited into this one",
              "Match them by a label with --by label:NAME, or give --volume measured."};
  }
  return {};
}

}  // namespace

std::string why_left_out(const DiffView& view, const DiffItem& item) {
  for (std::size_t i = 0; i < item.priced.size(); ++i) {
    if (item.priced[i].standing != Standing::counted && !view.result.prices[i].unpriced())
      return words_for_gap(view, item, i).label;
  }
  return "";
}

std::vector<GapText> gap_texts(const DiffView& view, std::size_t scenario) {
  constexpr std::size_t most_kinds = 5;
  struct Kind {
    ItemGap gap;
    GapWords words;
    std::vector<std::string> names{};
    Money most_added{0};
  };
  std::vector<Kind> kinds;
  for (const DiffItem& item : view.result.items) {
    const PricedItem& priced = item.priced[scenario];
    if (priced.gap == ItemGap::none || priced.standing == Standing::left_out) continue;
    GapWords words = words_for_gap(view, item, scenario);
    auto kind = std::ranges::find(
        kinds, words.cause, [](const Kind& each) -> auto& { return each.words.cause; });
    if (kind == kinds.end() && kinds.size() == most_kinds) continue;
    if (kind == kinds.end()) kind = kinds.insert(kind, {priced.gap, std::move(words)});
    kind->names.push_back(item_name(item));
    const CostPair worst = item.scaled(priced.at_worst, view.per());
    if (priced.standing == Standing::open) kind->most_added += worst.after - worst.before;
  }
  std::vector<GapText> texts;
  for (const Kind& kind : kinds) {
    const bool bounded = kind.most_added > Money(0) && kind.most_added < Money(infinity);
    texts.push_back(
        {fmt::format("{}: {}, as {}.{}",
                     kind.gap == ItemGap::guessed_saving ? "Not certain" : "Not counted",
                     listed(kind.names, "and", items_named), kind.words.cause,
                     bounded ? fmt::format(" That could add up to {}{}.",
                                           view.money(scenario)(kind.most_added), view.period())
                             : ""),
         kind.words.fix});
  }
  return texts;
}

}  // namespace bqworth
