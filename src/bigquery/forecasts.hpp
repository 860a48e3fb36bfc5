// Dry runs of a schedule's SQL, each made once until the tables change.
#pragma once

#include <map>
#include <set>
#include <string>

#include "bigquery/budget.hpp"
#include "bigquery/rest/client.hpp"
#include "bigquery/schedule.hpp"

namespace bqworth::bigquery {

class Forecasts {
 public:
  explicit Forecasts(Client& client) : client_(client) {}

  // Dry-runs every step. Throws an InputError for SQL that is sure to fail.
  void dry_run_all(const SuiteSchedule& to_do, Bytes max_billed);
  // What a step will bill: the mean of its earlier runs, else its latest dry run, else unknown.
  Forecast of(const Step& step, const std::vector<JobRecord>& records) const;
  // The step's dry run, which is repeated if it failed or if tables may have changed since.
  const DryRun& current_dry_run(const Step& step);
  // Dry-runs a script's statements one by one, which shows more than a dry run of the whole.
  void size_statements(const Step& step);
  // Call this after a job that may have changed tables.
  void mark_stale() { current_.clear(); }

  // What a step's job needs, judged from its dry run and from earlier runs of the same SQL.
  JobNeeds needs_of(const Step& step, const std::vector<JobRecord>& records) const;

 private:
  Forecast by_dry_run(const Step& step) const;

  Client& client_;
  std::map<std::string, DryRun> dry_runs_;      // by the SQL's hash
  std::map<std::string, LeastBilled> scripts_;  // likewise
  std::set<std::string> current_;               // the hashes whose dry runs are not stale
};

}  // namespace bqworth::bigquery
