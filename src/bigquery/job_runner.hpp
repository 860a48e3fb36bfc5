// Takes one job from its submission to its line in the results file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bigquery/budget.hpp"
#include "bigquery/rest/client.hpp"
#include "bigquery/results/journal.hpp"
#include "bigquery/schedule.hpp"

namespace bqworth::bigquery {

// Before any exception leaves this class, the job is cancelled, waited for and added to the
// journal. If BigQuery will not say how it ended, it is added as if it had used all that its limits
// allowed.
class JobRunner {
 public:
  // `schedule` has every step that a job's label may name. `timeout` limits recovered jobs.
  JobRunner(Client& client, Journal& journal, Budget& budget, const SuiteSchedule& schedule,
            WallTime timeout);

  // Records the next job that BigQuery has and the file lacks. False if there is none.
  bool recover();
  // Runs the step and returns its record, which is valid until the next is added. If another step's
  // job had the id already, that job is recorded instead. Null if an interruption came first.
  const JobRecord* run(const Step& step, const JobLimits& limits, LeastBilledByStep foreseen = {});
  // Records the answer of an earlier check, which took no new job.
  void record_answer(const JobRecord& check, const RowDigest& rows);

  // Whether BigQuery accepted the last job, and whether that job was cancelled for its cost.
  bool was_accepted() const { return job_.accepted; }
  bool was_over_budget() const { return job_.over_budget; }
  // The ids of the jobs whose end is not known.
  const std::vector<std::string>& unsettled() const { return unsettled_; }

 private:
  struct CurrentJob {
    std::string id;
    const Step* step = nullptr;  // null if the suite no longer has it
    JobLimits limits;
    LeastBilledByStep foreseen;
    bool accepted = false;
    bool over_budget = false;
    int cancellations = 0;  // requests to cancel it so far
    bool cancelled = false;

    bool is(Purpose purpose) const { return step != nullptr && step->name.purpose == purpose; }
    bool is_open_ended() const { return step != nullptr && step->sql->shape.open_ended; }
  };

  Retries retries() const;
  JobFacts fetch_when_visible();
  void cancel();
  JobFacts wait_until_done(JobFacts job);
  const JobRecord& wait_and_record(JobFacts job);
  const JobRecord& record(JobFacts job, std::optional<RowDigest> rows);
  void cancel_and_record();

  Client& client_;
  Journal& journal_;
  Budget& budget_;
  const SuiteSchedule& schedule_;
  WallTime timeout_;
  CurrentJob job_;
  std::vector<std::string> unsettled_;
};

}  // namespace bqworth::bigquery
