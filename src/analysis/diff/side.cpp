#include "analysis/diff/side.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "analysis/compare/line_up.hpp"
#include "analysis/diff/dbt_sql.hpp"
#include "core/job_table.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

template <class Q>
MeterSummary<Q> meter_over(const std::vector<ItemRun>& runs, Q ItemRun::*figure) {
  std::vector<double> values;
  for (const ItemRun& run : runs) {
    if (known(run.*figure)) values.push_back((run.*figure).count());
  }
  sort_runs(values);
  MeterSummary<Q> meter;
  meter.estimate = pooled_mean(values);
  meter.runs = values.size();
  return meter;
}

}  // namespace

bool Side::has(Build kind) const { return std::ranges::count(runs, kind, &ItemRun::build) > 0; }

std::vector<JobKey> SideJobs::keys() {
  std::vector<JobKey> keys;
  for (const char* name : {"unique_id", "status", "statement_type", "compiled_code",
                           "batch_results", "job_id", "relation_name", "state", "error_reason",
                           "error_message", "message", "dbt_invocation_id", "invocation_id"})
    keys.push_back(column_key(name));
  keys.insert(keys.end(), {{JobKey::Kind::label, "dbt_invocation_id"}, {JobKey::Kind::file, ""}});
  for (const char* option : {"which", "empty", "sample", "select", "selector", "exclude"})
    keys.push_back(column_key(option));
  return keys;
}

SideJobs::SideJobs(const JobTable& jobs, const Grouping& grouping)
    : jobs_(jobs),
      on_partial_data_(!dbt_option("empty").empty() || !dbt_option("sample").empty() ||
                       dbt_option("which").contains("clone") ||
                       dbt_option("which").contains("show")),
      named_by_(grouping.by) {
  for (const JobKey& key : keys()) columns_.push_back(&jobs.column(key));
  if (jobs.size() == 0) return;
  names_.emplace(jobs, grouping);
  std::unordered_map<std::string_view, std::uint32_t> seen;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    std::string_view pass = names_->pass(job);
    if (pass.empty()) pass = invocation_of(job);
    if (pass.empty()) pass = cell(file, job);
    passes_.push_back(seen.try_emplace(pass, seen.size()).first->second);
  }
}

std::set<std::string> SideJobs::dbt_option(const char* name) const {
  const auto key = static_cast<std::size_t>(&jobs_.column(column_key(name)) - jobs_.keys.data());
  std::set<std::string> values;
  for (const SideRecord& run : jobs_.side_records) values.insert(run.cells[key]);
  values.erase("");
  return values;
}

std::string SideJobs::name_of(std::size_t job) const {
  if (!named_by_ || !names_) return "all runs";
  std::string_view name = names_->variant(job);
  // Files are matched by their names, as the two sides are different folders.
  if (named_by_->kind == JobKey::Kind::file) name.remove_prefix(name.rfind('/') + 1);
  return name.empty() ? "" : variant_label(std::string(names_->comparison(job)), std::string(name));
}

std::string SideJobs::table_of(std::size_t job) const {
  SqlTokens parts = tokens_of(cell(relation, job));
  std::erase(parts, "`");
  return parts.empty() ? table_built_by(cell(node, job)) : std::string(parts.back());
}

bool SideJobs::exempt(std::size_t job) const {
  constexpr std::array<std::string_view, 5> kinds{"seed.", "operation.", "exposure.", "unit_test.",
                                                  "saved_query."};
  const auto is_kind = [&](std::string_view kind) { return cell(node, job).starts_with(kind); };
  return std::ranges::any_of(kinds, is_kind) && !known(jobs_.billed[job]) &&
         !known(jobs_.slot_time[job]);
}

std::string_view SideJobs::invocation_of(std::size_t job) const {
  for (const Column column : {invocation_label, invocation_column, plain_invocation}) {
    if (!cell(column, job).empty()) return cell(column, job);
  }
  return {};
}

std::vector<SideJobs::Jobs> SideJobs::split_into_runs(JobIndices& jobs) const {
  std::ranges::stable_sort(jobs, {}, [&](std::size_t job) { return invocation_of(job); });
  std::vector<Jobs> runs;
  for (auto first = jobs.begin(); first != jobs.end();) {
    const std::string_view invocation = invocation_of(*first);
    const auto last = std::find_if(first + 1, jobs.end(), [&](std::size_t job) {
      return invocation.empty() || invocation_of(job) != invocation;
    });
    runs.emplace_back(first, last);
    first = last;
  }
  return runs;
}

Fate SideJobs::fate_of(std::size_t job) const {
  if (!cell(node, job).empty()) {
    const std::string_view said = cell(status, job);
    if (said == "skipped") return Fate::skipped;
    if (said == "error" || said == "runtime error") return Fate::failed;
    // "skip" is the code of a materialized view with nothing to do.
    if (said == "no-op" || said == "reused" || cell(statement, job) == "skip" ||
        (why_no_figure(job) == ItemGap::no_job && build_of({&job, 1}) == Build::view))
      return Fate::idle;
  }
  const Outcome outcome = jobs_.outcome[job];
  if (outcome == Outcome::cache_hit) return Fate::cached;
  return outcome == Outcome::failed || outcome == Outcome::cancelled ? Fate::failed
                                                                     : Fate::measured;
}

// dbt tries a failed statement again, so a failure breaks a run only if its like never succeeded.
// BigQuery does not always say what type of statement failed.
SideJobs::Ending SideJobs::ending_of(Jobs run) const {
  Ending ending = Ending::finished;
  for (const std::size_t failure : run) {
    if (fate_of(failure) != Fate::failed) continue;
    const bool retried = std::ranges::any_of(run, [&](std::size_t job) {
      return fate_of(job) != Fate::failed && cell(statement, job) == cell(statement, failure);
    });
    if (retried) continue;
    if (!cell(statement, failure).empty()) return Ending::broken;
    ending = Ending::unclear;
  }
  return ending;
}

// dbt gives only the message of an error, and some exports only its reason.
bool SideJobs::was_cut_short(std::size_t job) const {
  constexpr std::array signs{"billedlimitexceeded",
                             "tierlimitexceeded",
                             "resourcesexceeded",
                             "resources exceeded",
                             "limit for bytes billed",
                             "cpu seconds",
                             "timeout",
                             "timed out",
                             "cancelled"};
  const std::string error = lower_case(fmt::format(
      "{} {} {}", cell(error_reason, job), cell(error_message, job), cell(node_message, job)));
  return jobs_.outcome[job] == Outcome::cancelled ||
         (fate_of(job) == Fate::failed && std::ranges::any_of(signs, [&](const char* sign) {
            return error.find(sign) != std::string::npos;
          }));
}

Build SideJobs::build_of(Jobs run) const {
  const auto has = [&](std::initializer_list<std::string_view> types) {
    return std::ranges::any_of(
        run, [&](std::size_t job) { return std::ranges::count(types, cell(statement, job)) > 0; });
  };
  const bool creates = has({"CREATE_TABLE", "CREATE_TABLE_AS_SELECT"});
  const auto copies = [&](std::size_t job) { return jobs_.work[job] == Work::shared_pool; };
  // insert_overwrite runs as a script, or with copy_partitions copies from a temporary table.
  if (has({"MERGE", "SCRIPT"}) || (creates && std::ranges::any_of(run, copies)))
    return Build::incremental;
  if (creates) return Build::full;
  const std::size_t first = run.front();
  const bool ephemeral = columns_[relation]->present && cell(relation, first).empty() &&
                         cell(node, first).starts_with("model.") &&
                         why_no_figure(first) == ItemGap::no_job;
  if (ephemeral || has({"CREATE_VIEW", "CREATE_MATERIALIZED_VIEW"})) return Build::view;
  return has({"INSERT", "UPDATE", "DELETE"}) ? Build::incremental : Build::other;
}

ItemGap SideJobs::why_no_figure(std::size_t job) const {
  if (jobs_.outcome[job] == Outcome::dry_run) return ItemGap::dry_run;
  if (const std::string said = lower_case(cell(state, job)); said == "running" || said == "pending")
    return ItemGap::unfinished;
  if (cell(node, job).empty() || known(jobs_.billed[job]) || known(jobs_.slot_time[job]))
    return ItemGap::none;
  if (!cell(batches, job).empty()) return ItemGap::microbatch;
  if (!cell(statement, job).empty()) return ItemGap::none;
  return cell(job_id, job).empty() ? ItemGap::no_job : ItemGap::closing_statement;
}

void SideJobs::add_run(Side& side, Jobs run) const {
  ItemRun& sum = side.runs.emplace_back();
  sum.pass = passes_[run.front()];
  sum.build = build_of(run);
  for (const std::size_t job : run) {
    side.jobs.push_back(job);
    sum.billed += jobs_.billed[job];
    sum.elapsed += jobs_.elapsed[job];
    // A copy in the free pool may have no figure for slot time, and pays for none.
    const bool free = jobs_.work[job] == Work::shared_pool && !known(jobs_.slot_time[job]);
    if (!free) sum.slot_time += jobs_.slot_time[job];
  }
}

void SideJobs::describe(Side& side, Jobs all) const {
  if (side.runs.empty()) {
    for (const Fate fate : {Fate::skipped, Fate::idle, Fate::failed, Fate::cached}) {
      if (std::ranges::any_of(all, [&](std::size_t job) { return fate_of(job) == fate; }))
        side.fate = fate;
    }
    if (side.fate == Fate::idle) side.build = build_of(all);
    if (side.fate != Fate::failed) return;
    for (const std::size_t job : all) {
      if (known(jobs_.billed[job])) side.wasted.billed += jobs_.billed[job];
      if (known(jobs_.slot_time[job])) side.wasted.slot_time += jobs_.slot_time[job];
      side.cut_short = side.cut_short || was_cut_short(job);
    }
    return;
  }
  side.fate = Fate::measured;
  side.build = side.runs.back().build;
  side.if_no_figure = on_partial_data_ ? ItemGap::partial_data : why_no_figure(side.jobs.back());
  for (const std::size_t job : side.jobs) {
    side.by_invocation = side.by_invocation || !invocation_of(job).empty();
    side.may_be_less = side.may_be_less || jobs_.bytes_basis[job] == BytesBasis::upper_bound;
    side.may_be_more = side.may_be_more || jobs_.bytes_basis[job] == BytesBasis::lower_bound;
  }
}

Side SideJobs::runs_of(JobIndices jobs, std::optional<Build> only) const {
  JobIndices usable = jobs;
  std::erase_if(usable, [&](std::size_t job) { return fate_of(job) != Fate::measured; });
  usable = measurements_among(jobs_, usable);
  std::ranges::sort(usable);

  Side side;
  const std::vector<Jobs> runs = split_into_runs(jobs);
  JobIndices statements;
  std::string_view lone_type;  // of the jobs that are each taken as a run
  for (const Ending wanted : {Ending::finished, Ending::unclear}) {
    if (!side.runs.empty()) break;
    for (const Jobs run : runs) {
      statements.clear();
      std::ranges::copy_if(run, std::back_inserter(statements), [&](std::size_t job) {
        return std::ranges::binary_search(usable, job);
      });
      if (statements.empty() || ending_of(run) != wanted) continue;
      if (only && build_of(statements) != *only) continue;
      add_run(side, statements);
      const std::size_t job = statements.front();
      if (!cell(node, job).empty() || !invocation_of(job).empty() || cell(statement, job).empty())
        continue;
      if (!lone_type.empty() && lone_type != cell(statement, job)) side.mixed_statements = true;
      lone_type = cell(statement, job);
    }
  }
  describe(side, jobs);
  return side;
}

Side SideJobs::spending_of(JobIndices jobs, bool used_to_work) const {
  JobIndices paid = jobs;
  std::erase_if(paid, [&](std::size_t job) {
    return jobs_.outcome[job] == Outcome::dry_run ||
           (fate_of(job) != Fate::measured && !(jobs_.billed[job] > Bytes(0)) &&
            !(jobs_.slot_time[job] > SlotTime(0)));
  });
  Side side;
  for (const Jobs run : split_into_runs(paid)) add_run(side, run);
  describe(side, jobs);
  if (used_to_work &&
      std::ranges::all_of(paid, [&](std::size_t job) { return fate_of(job) == Fate::failed; }))
    return runs_of(std::move(jobs));
  return side;
}

void SideJobs::measure(Side& side) const {
  if (side.fate != Fate::measured || !names_ || on_partial_data_) return;
  Sample& sample = side.sample;
  sample = std::move(samples_of(jobs_, *names_, {{"", "runs", side.jobs}}).front());
  if (side.runs.size() == side.jobs.size()) return;
  // The jobs give the tariffs, and their sums the meters.
  sample.runs = side.runs.size();
  sample.shapes = {RunShape()};
  sample.billed = meter_over(side.runs, &ItemRun::billed);
  sample.slot_time = meter_over(side.runs, &ItemRun::slot_time);
  sample.elapsed = meter_over(side.runs, &ItemRun::elapsed);
  // One run's bytes are exact, as in any sample.
  if (sample.billed.runs == 1) sample.billed.estimate.standard_error = 0;
}

}  // namespace bqworth
