#include "analysis/diff/items.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <unordered_map>

#include "analysis/compare/line_up.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

JobKey column_key(const char* name) { return {JobKey::Kind::column, name}; }

// The most stable first. A query's hash changes when the query does.
std::vector<JobKey> usual_names() {
  std::vector<JobKey> keys;
  for (const char* name : {"unique_id", "variant", "node_id", "model", "name"})
    keys.insert(keys.end(), {column_key(name), {JobKey::Kind::label, name}});
  keys.push_back(column_key("query_hash"));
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
      "Name them with --by KEY, such as a label. The files have " +
          listed(jobs.keys_on_offer, "and", 30));
}

std::optional<JobKey> naming_key(const JobTable& before, const JobTable& after) {
  for (const JobKey& key : usual_names()) {
    const auto names = [&](const JobTable& jobs) {
      return jobs.size() == 0 || has_values(jobs, key);
    };
    if (names(before) && names(after)) return key;
  }
  require_one_query(before);
  require_one_query(after);
  return std::nullopt;
}

// dbt runs no query of its own for these, or reports none.
bool is_exempt(std::string_view node) {
  constexpr std::array<std::string_view, 5> kinds{"seed.", "operation.", "exposure.", "unit_test.",
                                                  "saved_query."};
  return std::ranges::any_of(kinds, [&](std::string_view kind) { return node.starts_with(kind); });
}

bool is_full_build(std::string_view statement) { return statement.starts_with("CREATE_TABLE"); }

// dbt's insert_overwrite runs as a script.
bool is_incremental(std::string_view statement) {
  constexpr std::array<std::string_view, 5> kinds{"MERGE", "INSERT", "UPDATE", "DELETE", "SCRIPT"};
  return std::ranges::count(kinds, statement) > 0;
}

// One side's jobs, with the columns that say what they were.
class SideJobs {
 public:
  SideJobs(const JobTable& jobs, const Grouping& grouping, bool by_one_name)
      : jobs_(jobs),
        nodes_(jobs.column(column_key("unique_id")).cells),
        statuses_(jobs.column(column_key("status")).cells),
        statements_(jobs.column(column_key("statement_type")).cells),
        sql_(jobs.column(column_key("compiled_code")).cells),
        by_one_name_(by_one_name),
        by_file_(grouping.by && grouping.by->kind == JobKey::Kind::file) {
    if (jobs.size() > 0) names_.emplace(jobs, grouping);
  }

  // Files are matched by their names, as the two sides are different folders.
  std::string name_of(std::size_t job) const {
    if (by_one_name_ || !names_) return "all runs";
    std::string_view name = names_->variant(job);
    if (by_file_) name.remove_prefix(name.rfind('/') + 1);
    return name.empty() ? ""
                        : variant_label(std::string(names_->comparison(job)), std::string(name));
  }

  bool exempt(std::size_t job) const {
    return is_exempt(nodes_[job]) && !known(jobs_.billed[job]) && !known(jobs_.slot_time[job]);
  }

  // `side.runs` are all of the item's jobs before, and its measurements after.
  void choose_runs(Side& side) const {
    if (side.runs.empty()) return;
    const auto has_status = [&](std::size_t job, std::string_view word) {
      return !nodes_[job].empty() && statuses_[job] == word;
    };
    const auto skipped = [&](std::size_t job) {
      return has_status(job, "skipped") || has_status(job, "no-op") || has_status(job, "reused");
    };
    const auto cached = [&](std::size_t job) { return jobs_.outcome[job] == Outcome::cache_hit; };
    const Fate otherwise = std::ranges::any_of(side.runs, cached)    ? Fate::cached
                           : std::ranges::all_of(side.runs, skipped) ? Fate::skipped
                                                                     : Fate::failed;
    std::erase_if(side.runs,
                  [&](std::size_t job) { return skipped(job) || has_status(job, "error"); });
    side.runs = measurements_among(jobs_, side.runs);
    side.fate = side.runs.empty() ? otherwise : Fate::measured;
  }

  std::string_view sql_of(const Side& side) const {
    return side.runs.empty() ? std::string_view() : sql_[side.runs.back()];
  }

  bool has(const Side& side, bool (*kind)(std::string_view)) const {
    return std::ranges::any_of(side.runs, [&](std::size_t job) { return kind(statements_[job]); });
  }
  void drop(Side& side, bool (*kind)(std::string_view)) const {
    std::erase_if(side.runs, [&](std::size_t job) { return kind(statements_[job]); });
  }

  void measure(Side& side) const {
    if (side.fate != Fate::measured || !names_) return;
    side.sample = std::move(samples_of(jobs_, *names_, {{"", "runs", side.runs}}).front());
    side.statement = statements_[side.runs.front()];
  }

  std::vector<std::uint32_t> passes() const {
    if (!names_) return {};
    const TextColumn& files = jobs_.column({JobKey::Kind::file, ""}).cells;
    std::unordered_map<std::string_view, std::uint32_t> seen;
    std::vector<std::uint32_t> ids;
    for (std::size_t job = 0; job < jobs_.size(); ++job) {
      const std::string_view pass = names_->pass(job).empty() ? files[job] : names_->pass(job);
      ids.push_back(seen.try_emplace(pass, seen.size()).first->second);
    }
    return ids;
  }

  const JobTable& table() const { return jobs_; }

 private:
  const JobTable& jobs_;
  const TextColumn& nodes_;
  const TextColumn& statuses_;
  const TextColumn& statements_;
  const TextColumn& sql_;
  bool by_one_name_;
  bool by_file_;
  std::optional<JobNames> names_;
};

// Where a side has both kinds of build, those that the other side has too are compared.
void settle(MatchedItem& item, const SideJobs& before, const SideJobs& after) {
  item.same_sql =
      !after.sql_of(item.after).empty() && after.sql_of(item.after) == before.sql_of(item.before);
  before.choose_runs(item.before);
  after.choose_runs(item.after);
  const auto both = [&](auto* kind) {
    return before.has(item.before, kind) && after.has(item.after, kind);
  };
  if (both(is_incremental) || both(is_full_build)) {
    auto* const other = both(is_incremental) ? is_full_build : is_incremental;
    before.drop(item.before, other);
    after.drop(item.after, other);
  } else {
    item.comparable =
        !(before.has(item.before, is_full_build) && after.has(item.after, is_incremental)) &&
        !(before.has(item.before, is_incremental) && after.has(item.after, is_full_build));
  }
  before.measure(item.before);
  after.measure(item.after);
}

void add_account(RunAccount& total, const JobTable& jobs, const std::vector<MatchedItem>& items,
                 Side MatchedItem::*side, const JobIndices& candidates) {
  JobIndices runs;
  for (const MatchedItem& item : items)
    runs.insert(runs.end(), (item.*side).runs.begin(), (item.*side).runs.end());
  JobIndices chosen = runs;
  std::ranges::copy_if(candidates, std::back_inserter(chosen),
                       [&](std::size_t job) { return jobs.outcome[job] != Outcome::succeeded; });
  RunAccount own =
      account_for(jobs, chosen, runs, {"not-a-run", "skipped, failed or built another way"});
  if (const std::size_t exempt = jobs.size() - candidates.size(); exempt > 0) {
    if ((own.input.left_out.back().count -= exempt) == 0) own.input.left_out.pop_back();
    own.input.left_out.push_back(
        {"no-measurement", "with no query to compare, such as seeds and hooks", exempt});
  }
  total.runs += own.runs;
  total.input.rows += own.input.rows;
  for (const InputAccount::LeftOut& each : own.input.left_out) {
    const auto same = std::ranges::find(total.input.left_out, each.id, &InputAccount::LeftOut::id);
    if (same == total.input.left_out.end()) {
      total.input.left_out.push_back(each);
    } else {
      same->count += each.count;
    }
  }
  // The items say which of them have no bytes.
  for (const Note& note : own.input.notes) {
    if (note.id != "unknown-bytes") add_once(total.input.notes, note);
  }
}

}  // namespace

std::vector<JobKey> matching_keys(const Grouping& grouping) {
  std::vector<JobKey> keys = grouping.keys();
  if (!grouping.by) std::ranges::copy(usual_names(), std::back_inserter(keys));
  keys.insert(keys.end(), {column_key("unique_id"),
                           column_key("status"),
                           column_key("statement_type"),
                           column_key("compiled_code"),
                           {JobKey::Kind::file, ""}});
  return keys;
}

Matching match(const JobTable& before, const JobTable& after, const Grouping& grouping) {
  Grouping naming = grouping;
  if (!naming.by) naming.by = naming_key(before, after);
  Matching matching;
  matching.key = naming.by ? naming.by->text() : "";
  matching.from_dbt =
      has_values(before, column_key("unique_id")) || has_values(after, column_key("unique_id"));

  const std::array sides{SideJobs(before, naming, !naming.by), SideJobs(after, naming, !naming.by)};
  constexpr std::array members{&MatchedItem::before, &MatchedItem::after};
  std::array<JobIndices, 2> candidates;
  std::map<std::string, std::array<JobIndices, 2>> named;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    for (std::size_t job = 0; job < sides.at(side).table().size(); ++job) {
      if (sides.at(side).exempt(job)) continue;
      candidates.at(side).push_back(job);
      named[sides.at(side).name_of(job)].at(side).push_back(job);
    }
  }
  matching.items.resize(named.size());
  auto item = matching.items.begin();
  for (auto& [name, jobs] : named) {
    item->name = name;
    item->before.runs = std::move(jobs[0]);
    item++->after.runs = std::move(jobs[1]);
  }
  for_each_index(
      named.size(), [&](std::size_t i) { settle(matching.items[i], sides[0], sides[1]); }, 1000);
  for (std::size_t side = 0; side < sides.size(); ++side)
    add_account(matching.account, sides.at(side).table(), matching.items, members.at(side),
                candidates.at(side));
  matching.passes_before = sides[0].passes();
  matching.passes_after = sides[1].passes();
  return matching;
}

}  // namespace bqworth
