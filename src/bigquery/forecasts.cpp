#include "bigquery/forecasts.hpp"

#include <fmt/core.h>

namespace bqworth::bigquery {
namespace {

template <class Q>
void raise_to(Q& figure, Q seen) {
  if (seen > figure) figure = seen;
}

}  // namespace

const DryRun& Forecasts::current_dry_run(const Step& step) {
  DryRun& dry_run = dry_runs_[step.name.sql_hash];
  if (!current_.insert(step.name.sql_hash).second && !dry_run.failure) return dry_run;
  dry_run = client_.dry_run(step.sql->text);
  if (dry_run.failure) {
    dry_run.forecast.script = step.sql->shape.is_script();
    dry_run.forecast.problem = dry_run.failure->text();
  }
  return dry_run;
}

// A statement that needs the script's variables or temporary tables fails alone, and is skipped.
void Forecasts::size_statements(const Step& step) {
  LeastBilled least;
  for (const std::string& sql : reading_statements(step.sql->text)) {
    if (client_.pace().interrupted()) return;
    const Forecast forecast = client_.dry_run(sql).forecast;
    if (!known(forecast.billed) || forecast.script || forecast.bound == Forecast::Bound::at_most)
      continue;
    least.in_all += forecast.billed;
    raise_to(least.by_statement, forecast.billed);
  }
  scripts_[step.name.sql_hash] = least;
}

void Forecasts::dry_run_all(const SuiteSchedule& to_do, Bytes max_billed) {
  bool tables_may_change = false;
  for (const Step& step : to_do.in_order()) {
    if (dry_runs_.contains(step.name.sql_hash)) continue;
    const DryRun& dry_run = current_dry_run(step);
    if (client_.pace().interrupted()) return;
    // An earlier statement may yet make a table that is missing now. A check or a tear-down that
    // lacks one must not hold up the runs.
    const bool excused = tables_may_change || dry_run.forecast.script ||
                         step.name.purpose == Purpose::check ||
                         step.name.purpose == Purpose::tear_down;
    if (dry_run.failure && !(excused && dry_run.failure->cause() == JobFailure::Cause::names)) {
      std::string problem = dry_run.failure->text();
      problem.pop_back();
      throw InputError(step.sql->origin, fmt::format("BigQuery refused the dry run: {}", problem),
                       "Check the SQL, the project, the location and your permissions");
    }
    if (step.name.purpose != Purpose::tear_down && dry_run.forecast.billed > max_billed) {
      throw InputError(step.sql->origin, over_max_billed(dry_run.forecast.billed),
                       "Raise max_billed, or change the SQL");
    }
    tables_may_change =
        tables_may_change || step.sql->shape.is_script() || !fingerprint_sql(step.sql->text);
  }
}

Forecast Forecasts::of(const Step& step, const std::vector<JobRecord>& records) const {
  Bytes total(0);
  double runs = 0;
  for (const JobRecord& record : records) {
    if (record.step.sql_hash != step.name.sql_hash || !record.succeeded() ||
        !known(record.job.billed))
      continue;
    total += record.job.billed;
    ++runs;
  }
  if (runs == 0) return by_dry_run(step);
  return {total / runs, Forecast::Bound::exact, step.sql->shape.is_script(), true, ""};
}

Forecast Forecasts::by_dry_run(const Step& step) const {
  const auto found = dry_runs_.find(step.name.sql_hash);
  return found != dry_runs_.end() ? found->second.forecast : Forecast();
}

JobNeeds Forecasts::needs_of(const Step& step, const std::vector<JobRecord>& records) const {
  const Forecast forecast = by_dry_run(step);
  JobNeeds needs{step.sql->shape, forecast.script};
  raise_to(needs.billed, forecast.billed);
  needs.billed_is_sure = known(forecast.billed) && forecast.bound != Forecast::Bound::at_least;
  const auto allow_for = [&](const LeastBilled& least) {
    raise_to(needs.billed, least.in_all);
    raise_to(needs.billed_by_statement, least.by_statement);
  };
  if (scripts_.contains(step.name.sql_hash)) allow_for(scripts_.at(step.name.sql_hash));
  for (const JobRecord& record : records) {
    if (record.foreseen.contains(step.id) && !needs.billed_is_sure)
      allow_for(record.foreseen.at(step.id));
    if (record.step.sql_hash != step.name.sql_hash) continue;
    // A job that was cut short shows that its limit was too low, so that is not paid for again.
    raise_to(needs.elapsed, record.job.elapsed());
    raise_to(needs.billed, record.job.billed);
    raise_to(needs.slot_time, record.job.slot_time * (record.job.failure ? 2 : 1));
    needs.shape.work = dearer_of(needs.shape.work, record.job.work());
    if (record.job.failure && record.job.failure->is_over_cap()) {
      needs.met_cap = true;
      raise_to(needs.billed_by_statement, record.job.statement_cap + Bytes(1));
      raise_to(known(record.job.statement_cap) ? needs.billed_by_statement : needs.billed,
               record.job.failure->bytes_required());
    }
    for (const JobFacts& statement : record.job.statements)
      raise_to(needs.billed_by_statement, statement.billed);
  }
  return needs;
}

}  // namespace bqworth::bigquery
