// Takes one job from its submission to its line in the results file.
#pragma once

#include "bigquery/rest/client.hpp"
#include "bigquery/results/journal.hpp"
#include "bigquery/schedule.hpp"

namespace bqworth::bigquery {

// What it returns is the journal's last record, and valid until the next is added.
class JobRunner {
 public:
  // `schedule` has every step that a job's label may name. `timeout` is for jobs that are found.
  JobRunner(Client& client, Journal& journal, const Schedule& schedule, WallTime timeout);

  // Records the job that has the file's next id. Null if there is none.
  const JobRecord* recover();
  // Null if an interruption came before the job existed. The record is of another step if that
  // step's job had the id already.
  const JobRecord* run(const Step& step, const JobLimits& limits);

 private:
  JobFacts once_visible(const std::string& id);
  const JobRecord& follow(JobFacts job, const JobLimits& limits);
  bool may_pass_cap(const std::string& id, const Step* step, const JobLimits& limits);

  Client& client_;
  Journal& journal_;
  const Schedule& schedule_;
  WallTime timeout_;
};

}  // namespace bqworth::bigquery
