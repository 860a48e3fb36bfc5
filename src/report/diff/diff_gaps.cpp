// Why some items' changes are not known, and what to do about it.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "report/diff/diff_report.hpp"

namespace bqworth {
namespace {

struct GapWords {
  ItemGap gap;
  std::string label;  // for a table's cell
  std::string cause;  // a clause, in which {} is the item's former name
  std::string fix;    // whole sentences
};

std::vector<GapWords> all_gap_words(bool from_dbt) {
  using enum ItemGap;
  const std::string with_where = " with --where 'unique_id!=NAME'.";
  const std::string export_builds =
      "Compare exports of the builds' jobs (`bqworth sql jobs`), or leave such a node out" +
      with_where;
  const std::string export_jobs =
      from_dbt ? export_builds : "Export the jobs with `bqworth sql jobs`.";
  const std::string use_label =
      "Match them by a label with --by label:NAME, or give --volume measured.";
  const std::string no_run = "there is no finished run";
  const std::string give_run = "Give a BEFORE in which it ran.";
  return {
      {not_run, "not run", no_run, give_run},
      {may_be_deleted, "not run", no_run, give_run},
      {idle, "nothing to do", no_run, give_run},
      {skipped, "skipped", no_run, give_run},
      {failed, "failed", no_run, give_run},
      {broke_off, "broke off",
       "it was cancelled, hit a limit, or failed after using more than before",
       "Make it cheaper, or let it run to the end."},
      {cached, "from the cache", "the answer came from the cache",
       "Run it with the cache turned off."},
      {no_bytes, "no billed bytes", "there is no figure for billed bytes", export_jobs},
      {no_slot_time, "no slot time", "there is no figure for slot time", export_jobs},
      {no_wall_clock, "no wall clock", "there is no figure for wall clock", export_jobs},
      {dry_run, "dry run", "a dry run has no slot time", "Run the queries, or gate on on-demand."},
      {no_job, "no job",
       "dbt reports no job (it has none after `dbt compile` or `dbt docs generate`, nor for a "
       "Python model)",
       "Keep the run_results.json that `dbt build` wrote, and leave a Python model out" +
           with_where},
      {closing_statement, "no figures",
       "dbt reports a job without figures (such as the closing DROP of copy_partitions)",
       export_builds},
      {microbatch, "microbatch", "dbt gives no figures for a microbatch model", export_builds},
      {unfinished, "still running", "a job had not finished", "Export the jobs again when it has."},
      {hidden_bytes, "hidden bytes",
       "a table was built with much slot time and no billed bytes (row-level security hides them)",
       "Gate on slot time with --scenario enterprise, or leave it out with --where."},
      {partial_data, "partial data", "dbt did not build it from all the data",
       "Give the results of `dbt build` on both sides, without --empty and --sample."},
      {no_name, "nothing to match", "jobs without a name cannot be matched",
       "Name them with --by KEY, leave them out with --where, or give --volume measured."},
      {no_baseline, "no baseline", "BEFORE is empty or in doubt, so what it lacks may not be new",
       "Give a BEFORE that holds a whole run of the base branch."},
      {became_view, "now a view",
       "a table that becomes a view saves nothing by itself: its readers do the work",
       "Build its readers too. If they rose by no more than the table cost, judge by hand how "
       "often the view is read."},
      {unread_view, "edited view", "a view costs what its readers do, and none of them was built",
       "Build a model or test that reads it, or leave it out" + with_where},
      {incremental_then_full, "incremental, then full", "an incremental model was built in full",
       "Run `dbt clone` before the build, so that its table is there, or build both sides with "
       "--full-refresh."},
      {full_then_incremental, "full, then incremental",
       "a full build is set against an incremental one",
       "Build the base branch twice and keep the second result, or build both sides with "
       "--full-refresh."},
      {mixed_statements, "mixed statements",
       "one name covers several types of statement, and nothing says which make up a run",
       "Export the label dbt_invocation_id, add --within statement_type, or give --volume "
       "measured."},
      {upper_bound, "only a bound", "a dry run gives only an upper bound",
       "Run the query on both sides."},
      {lower_bound, "only a bound", "a dry run gives only a lower bound",
       "Run the query on both sides."},
      {edited_snapshot, "edited snapshot", "dbt reports a snapshot's MERGE, and not its query",
       export_builds},
      {new_or_rewritten, "new or rewritten", "a new query may replace one that read other tables",
       use_label},
      {new_or_renamed, "new or renamed", "it may be new, or {} renamed and edited",
       "Rename a model in a change of its own. If it is new, leave the other out" + with_where},
      {guessed_saving, "", "the saving holds only if a query that is gone was edited into this one",
       use_label},
  };
}

// The item must have a gap under that scenario.
GapWords words_for_gap(const DiffResult& result, const DiffItem& item, std::size_t scenario) {
  static const std::array all{all_gap_words(false), all_gap_words(true)};
  const PricedItem& priced = item.priced[scenario];
  GapWords words =
      *std::ranges::find(all.at(result.sides.from_dbt ? 1 : 0), priced.gap, &GapWords::gap);
  words.cause = fmt::format(fmt::runtime(words.cause), item.former_name);
  if (!priced.gap_is_before) return words;
  return {words.gap, words.label + " before", words.cause + " in BEFORE", words.fix};
}

}  // namespace

std::string why_left_out(const DiffResult& result, const DiffItem& item) {
  for (std::size_t i = 0; i < item.priced.size(); ++i) {
    if (!item.priced[i].counts() && !result.prices[i].unpriced())
      return words_for_gap(result, item, i).label;
  }
  return "";
}

std::vector<GapText> gap_texts(const DiffResult& result, std::size_t scenario) {
  constexpr std::size_t most_kinds = 5;
  struct Kind {
    GapWords words;
    std::vector<std::string> names{};
    Money most_added{0};
  };
  std::vector<Kind> kinds;
  for (const DiffItem& item : result.items) {
    const PricedItem& priced = item.priced[scenario];
    if (priced.gap == ItemGap::none || priced.standing == Standing::left_out) continue;
    GapWords words = words_for_gap(result, item, scenario);
    auto kind = std::ranges::find(
        kinds, words.cause, [](const Kind& each) -> auto& { return each.words.cause; });
    if (kind == kinds.end() && kinds.size() == most_kinds) continue;
    if (kind == kinds.end()) kind = kinds.insert(kind, {std::move(words)});
    kind->names.push_back(item_name(item));
    const CostPair worst = item.scaled(priced.at_worst, result.terms.per());
    if (priced.standing == Standing::open) kind->most_added += worst.after - worst.before;
  }
  std::vector<GapText> texts;
  for (const Kind& kind : kinds) {
    const bool bounded = kind.most_added > Money(0) && kind.most_added < Money(infinity);
    texts.push_back(
        {fmt::format(
             "{}: {}, as {}.{}",
             kind.words.gap == ItemGap::guessed_saving ? "Not certain" : "Not counted",
             listed(kind.names, "and", items_named), kind.words.cause,
             bounded ? fmt::format(" That could add up to {}{}.",
                                   money_of(result, scenario)(kind.most_added), period_of(result))
                     : ""),
         kind.words.fix});
  }
  return texts;
}

}  // namespace bqworth
