#include "analysis/diff/items.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

#include "analysis/diff/dbt_build.hpp"
#include "core/job_table.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

// The most stable first. A query's hash changes when the query does.
std::vector<JobKey> usual_names() {
  std::vector<JobKey> keys;
  for (const char* name : {"unique_id", "variant", "node_id", "model", "name"})
    keys.insert(keys.end(), {column_key(name), {JobKey::Kind::label, name}});
  // Where jobs have both, the label names the node rather than dbt's comment, which spells it anew.
  const auto node = std::ranges::find(keys, column_key("node_id"));
  std::iter_swap(node, std::next(node));
  keys.push_back(query_hash_key());
  return keys;
}

bool has_values(const JobTable& jobs, const JobKey& key) {
  const TextColumn& cells = jobs.column(key).cells;
  return std::ranges::any_of(cells.ids, [&](auto id) { return !cells.values[id].empty(); });
}

JobIndices every_job(const JobTable& jobs) {
  JobIndices all(jobs.size());
  std::iota(all.begin(), all.end(), std::size_t{0});
  return all;
}

// Runs of one query bill about the same bytes.
void require_one_query(const JobTable& jobs) {
  const std::vector<double> bytes =
      sorted_values(jobs.billed, measurements_among(jobs, every_job(jobs)));
  if (bytes.empty() || bytes.back() <= 2 * bytes.front()) return;
  throw InputError(
      {}, "the jobs are of different queries, and both sides share no name to match them by",
      {"The files have " + listed(jobs.keys_on_offer, "and", 30) +
           ". Choose the one that names the jobs",
       {{Parameter::by, "KEY"}}});
}

using SideKeys = std::array<std::optional<JobKey>, 2>;

bool share_a_value(const TextColumn& one, const TextColumn& other) {
  const std::set<std::string_view> values(one.values.begin(), one.values.end());
  return std::ranges::any_of(other.values, [&](const std::string& value) {
    return !value.empty() && values.contains(value);
  });
}

// One side may have the name as a column, and the other as a label, if they spell it alike.
SideKeys naming_keys(const JobTable& before, const JobTable& after) {
  const std::vector<JobKey> usual = usual_names();
  const auto names = [](const JobKey& key, const JobTable& jobs) {
    return jobs.size() == 0 || has_values(jobs, key);
  };
  for (const JobKey& key : usual) {
    if (names(key, before) && names(key, after)) return {key, key};
    for (const JobKey& twin : usual) {
      if (twin.name == key.name &&
          share_a_value(before.column(key).cells, after.column(twin).cells))
        return {key, twin};
    }
  }
  require_one_query(before);
  require_one_query(after);
  return {};
}

// Whether it built a table with more than a slot-minute of work, and shows no bytes for that.
bool bills_nothing_for_work(const Side& side) {
  return side.builds_table() && side.sample.billed.estimate.mean == 0 &&
         side.sample.slot_time.estimate.mean > 60e3;
}

MatchedItem with_runs(NamedJobs jobs, const SideJobs& before, const SideJobs& after,
                      Compared compared) {
  MatchedItem item{std::move(jobs.name), std::move(jobs.former_name), jobs.lineage, {}, {}};
  if (!jobs.before.empty() && !jobs.after.empty()) {
    const std::string_view old_sql = before.sql_of(jobs.before.back());
    item.same_sql = is_same_sql(old_sql, after.sql_of(jobs.after.back())) ||
                    (item.lineage == Lineage::renamed && !old_sql.empty());
    item.edited_snapshot = after.node_of(jobs.after.back()).starts_with("snapshot.") &&
                           !item.same_sql && !old_sql.empty();
  }
  if (compared == Compared::spending) {
    item.before = before.spending_of(jobs.before, false);
    item.after = after.spending_of(jobs.after, item.before.fate == Fate::measured);
  } else {
    item.before = before.runs_of(jobs.before);
    item.after = after.runs_of(jobs.after);
    // Where a side has several kinds of build, those that the other side has too are compared.
    for (const Build kind : {Build::incremental, Build::full}) {
      if (item.before.mixed_statements || item.after.mixed_statements) break;
      if (!item.before.has(kind) || !item.after.has(kind)) continue;
      item.before = before.runs_of(jobs.before, kind);
      item.after = after.runs_of(jobs.after, kind);
      break;
    }
  }
  before.measure(item.before);
  after.measure(item.after);
  // Row-level security hides the bytes. The same SQL may also build a table from no input.
  if (item.same_sql && bills_nothing_for_work(item.before) && bills_nothing_for_work(item.after))
    return item;
  for (Side* side : {&item.before, &item.after}) {
    if (!bills_nothing_for_work(*side)) continue;
    side->sample.billed = {};
    side->if_no_figure = ItemGap::hidden_bytes;
  }
  return item;
}

// The jobs of AFTER that BEFORE has too. Hand-made files reuse ids, so the figures must agree as
// well. A node without a job is known by its name.
JobIndices shared_jobs(const SideJobs& before, const SideJobs& after) {
  const auto key = [](const SideJobs& side, std::size_t job) {
    return side.id_of(job).empty() ? side.node_of(job) : side.id_of(job);
  };
  const auto facts = [](const SideJobs& side, std::size_t job) {
    const auto given = [](auto figure) { return known(figure) ? figure.count() : -1; };
    const JobTable& table = side.table();
    return std::tuple(given(table.billed[job]), given(table.slot_time[job]),
                      given(table.elapsed[job]), side.sql_of(job), side.name_of(job));
  };
  std::unordered_multimap<std::string_view, std::size_t> earlier;
  for (std::size_t job = 0; job < before.table().size(); ++job) {
    if (!key(before, job).empty()) earlier.emplace(key(before, job), job);
  }
  JobIndices shared = every_job(after.table());
  std::erase_if(shared, [&](std::size_t job) {
    const auto [first, last] = earlier.equal_range(key(after, job));
    return std::none_of(first, last, [&](const auto& each) {
      return facts(before, each.second) == facts(after, job);
    });
  });
  return shared;
}

void add_left_out(InputAccount& account, const InputAccount::LeftOut& more) {
  const auto same = std::ranges::find(account.left_out, more.id, &InputAccount::LeftOut::id);
  if (same != account.left_out.end()) {
    same->count += more.count;
  } else if (more.count > 0) {
    account.left_out.push_back(more);
  }
}

// Of the jobs that are no `candidates`, so many are `shared` and the rest are exempt.
void add_account(RunAccount& total, const JobTable& jobs, const std::vector<MatchedItem>& items,
                 Side MatchedItem::*side, const JobIndices& candidates, std::size_t shared) {
  JobIndices runs;
  for (const MatchedItem& item : items)
    runs.insert(runs.end(), (item.*side).jobs.begin(), (item.*side).jobs.end());
  JobIndices chosen = runs;
  std::ranges::copy_if(candidates, std::back_inserter(chosen),
                       [&](std::size_t job) { return jobs.outcome[job] != Outcome::succeeded; });
  RunAccount own =
      account_for(jobs, chosen, runs, {"not-a-run", "skipped, failed or built another way"});
  const std::size_t others = jobs.size() - candidates.size();
  if (others > 0) own.input.left_out.back().count -= others;
  total.runs += own.runs;
  total.input.query_owners.merge(own.input.query_owners);
  total.input.rows += own.input.rows;
  for (const InputAccount::LeftOut& each : own.input.left_out) add_left_out(total.input, each);
  add_left_out(total.input, {"no-measurement", "with no query to compare, such as seeds and hooks",
                             others - shared});
  add_left_out(total.input, {"on-both-sides", "of AFTER that BEFORE has too", shared});
}

// The notes of `own` that hold for a diff. Its items say which of them have no bytes, and a filter
// need only match on one side.
Notes notes_for_diff(const JobTable& own, const JobTable& other) {
  Notes notes = own.account.notes;
  std::erase_if(notes, [&](const Note& note) {
    return note.id == "unknown-bytes" ||
           (note.id == "unmatched-filter" && std::ranges::count(other.account.notes, note) == 0);
  });
  return notes;
}

// A job that BEFORE has too would dilute the new runs of its item, so it is left out of AFTER. This
// takes from `shared` those whose item has no new run: they stay, and the item is unchanged.
void keep_only_runs(JobIndices& shared, const SideJobs& after) {
  if (shared.empty()) return;
  std::set<std::string> run_again;
  for (std::size_t job = 0; job < after.table().size(); ++job) {
    if (!std::ranges::binary_search(shared, job)) run_again.insert(after.name_of(job));
  }
  std::erase_if(shared, [&](std::size_t job) { return !run_again.contains(after.name_of(job)); });
}

// dbt lists every node that it selected, so an AFTER with no query in it says that none ran.
bool no_query_ran(const std::vector<MatchedItem>& items) {
  return std::ranges::all_of(items, [](const MatchedItem& item) {
    const bool inlined = item.after.build == Build::view && item.before.build != Build::view &&
                         item.before.fate == Fate::measured;
    return item.after.fate == Fate::absent || (item.after.fate == Fate::idle && !inlined) ||
           (item.after.fate == Fate::cached && item.same_sql);
  });
}

}  // namespace

std::vector<JobKey> matching_keys(const Grouping& grouping) {
  std::vector<JobKey> keys = grouping.keys();
  if (!grouping.by) std::ranges::copy(usual_names(), std::back_inserter(keys));
  if (!grouping.by || grouping.by == column_key("query_hash"))
    keys.push_back({JobKey::Kind::table, ""});
  keys.push_back(column_key("timing"));
  std::ranges::copy(SideJobs::keys(), std::back_inserter(keys));
  return keys;
}

Matching match(const JobTable& before, const JobTable& after, const Grouping& grouping,
               Compared compared) {
  const SideKeys keys =
      grouping.by ? SideKeys{grouping.by, grouping.by} : naming_keys(before, after);
  const std::array sides{SideJobs(before, {keys[0], grouping.within, grouping.pass}),
                         SideJobs(after, {keys[1], grouping.within, grouping.pass})};
  Matching matching;
  matching.compared = compared;
  matching.key = keys[after.size() > 0 ? 1 : 0];
  const auto has_nodes = [](const JobTable& jobs) {
    return jobs.column(column_key("unique_id")).present;
  };
  matching.from_dbt = has_nodes(before) || has_nodes(after);

  // dbt's own results are all on both sides only if the second build never wrote its file.
  JobIndices shared = shared_jobs(sides[0], sides[1]);
  const bool all_shared = shared.size() == after.size();
  std::erase_if(shared, [&](std::size_t job) { return sides[1].id_of(job).empty(); });
  matching.same_run = all_shared && !shared.empty() && after.column(column_key("timing")).present;
  // To leave it out of a history would make its item seem to run less often.
  const bool histories_overlap = compared == Compared::spending && !shared.empty();
  if (histories_overlap) shared.clear();
  keep_only_runs(shared, sides[1]);

  std::array<JobIndices, 2> candidates;
  std::map<std::string, std::array<JobIndices, 2>> by_name;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    for (std::size_t job = 0; job < sides.at(side).table().size(); ++job) {
      if (sides.at(side).exempt(job) || (side == 1 && std::ranges::binary_search(shared, job)))
        continue;
      candidates.at(side).push_back(job);
      by_name[sides.at(side).name_of(job)].at(side).push_back(job);
    }
  }
  std::vector<NamedJobs> named;
  named.reserve(by_name.size());
  for (auto& [name, jobs] : by_name)
    named.push_back({name, std::move(jobs[0]), std::move(jobs[1]), Lineage::same_name, ""});
  // Spending counts what is gone as a saving, so it does not matter what took its place.
  if (compared == Compared::runs) join_successors(named, sides[0], sides[1], matching.by_hash());
  matching.items.resize(named.size());
  for_each_index(
      named.size(),
      [&](std::size_t i) {
        matching.items[i] = with_runs(std::move(named[i]), sides[0], sides[1], compared);
      },
      1000);

  trace_selection(matching, sides[0], sides[1]);
  const bool after_lists_all =
      has_nodes(after) ||
      (after.account.rows == 0 && (has_nodes(before) || before.account.rows == 0));
  matching.nothing_ran = after_lists_all && !matching.same_run && no_query_ran(matching.items);
  matching.only_views_ran = std::ranges::none_of(matching.items, [](const MatchedItem& item) {
    return item.after.fate == Fate::measured && item.after.build != Build::view;
  });

  add_account(matching.account, before, matching.items, &MatchedItem::before, candidates[0], 0);
  add_account(matching.account, after, matching.items, &MatchedItem::after, candidates[1],
              shared.size());
  Notes& notes = matching.account.input.notes = notes_for_diff(before, after);
  doubt_commands(sides[0], sides[1], notes);
  matching.before_has_gaps =
      candidates[0].empty() || std::ranges::count(notes, Note::Kind::doubt, &Note::kind) > 0;
  for (const Note& note : notes_for_diff(after, before)) add_once(notes, note);
  if (matching.same_run || histories_overlap) {
    notes.push_back({"same-jobs",
                     matching.same_run
                         ? "Every job of AFTER is in BEFORE too, so it shows nothing of the "
                           "change. Check that AFTER is the new run."
                         : "Some jobs are in both histories. Export periods that do not overlap.",
                     Note::Kind::doubt});
  }
  return matching;
}

}  // namespace bqworth
