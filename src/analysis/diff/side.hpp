// Turns the jobs of one item, on one side of a change, into runs of it.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "analysis/diff/gap.hpp"
#include "analysis/runs/sample.hpp"
#include "core/job_table.hpp"

namespace bqworth {

// What became of an item on one side. It is `idle` where dbt found nothing to run for it.
enum class Fate : std::uint8_t { absent, measured, idle, skipped, failed, cached };

// What a run did to its table. An ephemeral model is a `view`, as its readers do its work too.
enum class Build : std::uint8_t { other, full, incremental, view };

// One job, or the sum of an item's jobs in one invocation of dbt.
struct ItemRun {
  Bytes billed{0};
  SlotTime slot_time{0};
  WallTime elapsed{0};
  std::uint32_t pass = 0;  // stands for the pass, invocation or file that it was in
  Build build = Build::other;
};

// An item as it was before the change, or after it.
struct Side {
  Fate fate = Fate::absent;
  JobIndices jobs;  // that the runs consist of
  std::vector<ItemRun> runs;
  Sample sample;  // of the runs
  Build build = Build::other;
  ItemGap if_no_figure = ItemGap::none;  // the likely cause, should one of its figures be missing
  bool by_invocation = false;            // its jobs name their invocations
  bool mixed_statements = false;  // of several types, with nothing to say which made up a run
  bool may_be_less = false;       // a dry run gave only an upper bound of the bytes
  bool may_be_more = false;       // or only a lower bound

  // Where it has no run because it failed: what its jobs had used by then, and whether one was
  // cancelled or hit a limit.
  ItemRun wasted;
  bool cut_short = false;

  bool has(Build kind) const;
  bool builds_table() const { return build == Build::full || build == Build::incremental; }
};

// One side's job table, with the columns that say what its jobs were.
class SideJobs {
 public:
  // All that the table must be read with, beside the grouping's keys.
  static std::vector<JobKey> keys();

  // Without `grouping.by`, all jobs have one name.
  SideJobs(const JobTable& jobs, const Grouping& grouping);

  const JobTable& table() const { return jobs_; }
  std::string name_of(std::size_t job) const;
  std::string_view id_of(std::size_t job) const { return cell(job_id, job); }
  // dbt's unique_id and compiled SQL. They are empty for a job from elsewhere.
  std::string_view node_of(std::size_t job) const { return cell(node, job); }
  std::string_view sql_of(std::size_t job) const { return cell(sql, job); }
  std::string table_of(std::size_t job) const;  // that a node builds, without its dataset
  // Whether it is a kind of node for which dbt runs no query of its own, or reports none.
  bool exempt(std::size_t job) const;

  // The values that one of dbt's options, among `keys`, had in this side's runs.
  std::set<std::string> dbt_option(const char* name) const;

  // The runs among an item's jobs, not yet measured. With `only`, just those builds.
  Side runs_of(JobIndices jobs, std::optional<Build> only = {}) const;
  // As `runs_of`, but with all that was paid for, such as the first half of a build that failed.
  // What `used_to_work` and now only fails has no runs, as it has not been made cheaper.
  Side spending_of(JobIndices jobs, bool used_to_work) const;
  // Fills in the sample.
  void measure(Side& side) const;

 private:
  using Jobs = std::span<const std::size_t>;
  enum class Ending : std::uint8_t { finished, unclear, broken };

  // The columns that are read beside the names, in the order of `keys`.
  enum Column : std::uint8_t {
    node,
    status,
    statement,
    sql,
    batches,
    job_id,
    relation,
    state,
    error_reason,
    error_message,
    node_message,
    invocation_column,
    plain_invocation,
    invocation_label,
    file
  };

  std::string_view cell(Column column, std::size_t job) const {
    return columns_[column]->cells[job];
  }
  std::string_view invocation_of(std::size_t job) const;
  std::vector<Jobs> split_into_runs(JobIndices& jobs) const;
  Fate fate_of(std::size_t job) const;
  Ending ending_of(Jobs run) const;
  bool was_cut_short(std::size_t job) const;
  Build build_of(Jobs run) const;
  ItemGap why_no_figure(std::size_t job) const;
  void add_run(Side& side, Jobs run) const;
  void describe(Side& side, Jobs all) const;

  const JobTable& jobs_;
  std::vector<const KeyColumn*> columns_;
  bool on_partial_data_;  // dbt ran on no rows or a sample, or only cloned or previewed
  std::optional<JobKey> named_by_;
  std::optional<JobNames> names_;
  std::vector<std::uint32_t> passes_;  // by job
};

inline JobKey column_key(const char* name) { return {JobKey::Kind::column, name}; }

}  // namespace bqworth
