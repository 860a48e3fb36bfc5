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

// Before any exception leaves it, the job is cancelled, waited for and added to the journal. If
// BigQuery will not say how it ended, it is added as if it had used all that its limits allowed.
class JobRunner {
 public:
  // `schedule` has every step that a job's label may name. `timeout` is for jobs that are found.
  JobRunner(Client& client, Journal& journal, Budget& budget, const Schedule& schedule,
            WallTime timeout);

  // Records the next job that BigQuery has and the file lacks. False if there is none.
  bool recover();
  // The journal's last record, valid until the next is added. It is of another step if that step's
  // job had the id already. Null if an interruption came before the job existed.
  const JobRecord* run(const Step& step, const JobLimits& limits, Foreseen foreseen = {});
  // Records the answer of an earlier check, which took no new job.
  void record_answer(const JobRecord& check, const RowDigest& rows);

  // Of the last job: whether BigQuery took it, and whether it was cancelled for its cost.
  bool was_taken() const { return job_.taken; }
  bool was_too_dear() const { return job_.too_dear; }
  // The ids of the jobs whose end is not known.
  const std::vector<std::string>& unsettled() const { return unsettled_; }

 private:
  struct CurrentJob {
    std::string id;
    const Step* step = nullptr;  // null if the suite no longer has it
    JobLimits limits;
    Foreseen foreseen;
    bool taken = false;
    bool too_dear = false;
    int cancellations = 0;  // that were asked for
    bool cancelled = false;

    bool is(Purpose purpose) const { return step != nullptr && step->name.purpose == purpose; }
    bool is_open_ended() const { return step != nullptr && step->sql->shape.open_ended; }
  };

  Patience patience() const;
  JobFacts once_visible();
  void cancel();
  JobFacts once_done(JobFacts job);
  const JobRecord& follow(JobFacts job);
  const JobRecord& record(JobFacts job, std::optional<RowDigest> rows);
  void settle();

  Client& client_;
  Journal& journal_;
  Budget& budget_;
  const Schedule& schedule_;
  WallTime timeout_;
  CurrentJob job_;
  std::vector<std::string> unsettled_;
};

}  // namespace bqworth::bigquery
