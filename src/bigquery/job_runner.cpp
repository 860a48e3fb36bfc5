#include "bigquery/job_runner.hpp"

#include <fmt/core.h>

#include "bigquery/rest/service_error.hpp"

namespace bqworth::bigquery {
namespace {

constexpr int most_looks = 6;
constexpr int most_polls_after_cancel = 300;  // ten minutes at the usual pace
constexpr double grace_in_first_waits = 60;   // for BigQuery to enforce a time limit itself

JobFacts refused_job(const std::string& id, const JobFailure& refusal) {
  JobFacts job;
  job.id = id;
  job.done = true;
  job.failure = refusal;
  job.slot_time = SlotTime(0);
  job.billed = Bytes(0);
  return job;
}

}  // namespace

JobRunner::JobRunner(Client& client, Journal& journal, const Schedule& schedule, WallTime timeout)
    : client_(client), journal_(journal), schedule_(schedule), timeout_(timeout) {}

const JobRecord* JobRunner::recover() {
  const std::optional<JobFacts> job = client_.find(journal_.next_job_id());
  return job ? &follow(*job, {job->cap, job->statement_cap, timeout_}) : nullptr;
}

const JobRecord* JobRunner::run(const Step& step, const JobLimits& limits) {
  const JobOrder order{journal_.next_job_id(), step.sql->text, step.labels(), limits};
  const Answer answer = client_.insert(
      order, step.name.purpose == Purpose::tear_down ? OnInterrupt::go_on : OnInterrupt::give_way);
  std::optional<JobFacts> job = answer.refusal ? client_.find(order.id) : once_visible(order.id);
  if (!job && answer.status == 0) return nullptr;
  // A refusal is recorded too, so that its id is not used again.
  if (!job) job = refused_job(order.id, *answer.refusal);
  if (job->step.empty()) job->step = step.id;
  return &follow(*job, limits);
}

JobFacts JobRunner::once_visible(const std::string& id) {
  for (int looks = 0; looks < most_looks; ++looks) {
    if (looks > 0) client_.pace().wait(client_.pace().backoff(looks - 1));
    if (std::optional<JobFacts> job = client_.find(id)) return std::move(*job);
  }
  throw ServiceError(fmt::format("BigQuery took the job {} and cannot find it.", id));
}

bool JobRunner::may_pass_cap(const std::string& id, const Step* step, const JobLimits& limits) {
  if (step == nullptr || !step->sql->shape.open_ended) return false;
  const Bytes each = limits.billed_by_statement;
  const Bytes so_far = client_.billed_so_far(id, each);
  return so_far > Bytes(0) && so_far + std::min(each, limits.billed / 2) > limits.billed;
}

const JobRecord& JobRunner::follow(JobFacts job, const JobLimits& limits) {
  const Pace& pace = client_.pace();
  const Step* step = schedule_.find(job.step);
  JobRecord record;
  if (step != nullptr) record.step = step->name;

  WallTime waited(0);
  std::optional<int> cancelled_at;
  for (int polls = 0; !job.done; ++polls) {
    if (!cancelled_at && ((pace.interrupted() && record.step.purpose != Purpose::tear_down) ||
                          waited > limits.time + pace.first_wait * grace_in_first_waits ||
                          may_pass_cap(job.id, step, limits))) {
      pace.say(fmt::format("Cancelling {}, and waiting for it to end. It may still be billed.",
                           record.step.text()));
      client_.cancel(job.id);
      cancelled_at = polls;
    }
    if (cancelled_at && polls - *cancelled_at > most_polls_after_cancel)
      throw ServiceError(fmt::format("The job {} was cancelled and has not ended.", job.id));
    const WallTime wait = pace.between_polls(polls - cancelled_at.value_or(0));
    pace.wait(wait);
    waited += wait;
    job = once_visible(job.id);
  }
  if (!known(job.cap)) job.cap = limits.billed;
  if (record.step.purpose == Purpose::check && !job.failure)
    record.rows = client_.row_digest(job.id);
  record.job = std::move(job);
  return journal_.append(std::move(record));
}

}  // namespace bqworth::bigquery
