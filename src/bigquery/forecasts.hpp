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
  void survey(const Schedule& to_do, Bytes max_billed);
  // The mean of its earlier runs, else its latest dry run, else unknown.
  Forecast of(const Step& step, const std::vector<JobRecord>& records) const;
  // Made again if it failed or is stale.
  const DryRun& fresh(const Step& step);
  // Dry-runs a script's statements one by one, which shows more than a dry run of the whole.
  void size_statements(const Step& step);
  // After a job that may have changed tables.
  void mark_stale() { current_.clear(); }

  // From the forecast and from earlier runs of the same SQL.
  JobNeeds needs_of(const Step& step, const std::vector<JobRecord>& records) const;

 private:
  Forecast by_dry_run(const Step& step) const;

  Client& client_;
  std::map<std::string, DryRun> dry_runs_;      // by the SQL's hash
  std::map<std::string, LeastBilled> scripts_;  // likewise
  std::set<std::string> current_;
};

}  // namespace bqworth::bigquery
