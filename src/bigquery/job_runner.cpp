#include "bigquery/job_runner.hpp"

#include <fmt/core.h>

#include "bigquery/cost_watch.hpp"
#include "bigquery/rest/service_error.hpp"

namespace bqworth::bigquery {
namespace {

constexpr int most_looks = 6;
constexpr int most_cancellations = 3;
constexpr int most_polls_after_cancel = 300;  // ten minutes at the usual pace
constexpr double grace_in_first_waits = 5;    // for BigQuery to enforce a time limit itself

JobFacts job_without_cost(const std::string& id, const std::optional<JobFailure>& refusal) {
  JobFacts job;
  job.id = id;
  job.done = true;
  job.failure = refusal;
  job.slot_time = SlotTime(0);
  job.billed = Bytes(0);
  return job;
}

JobFacts job_at_limits(const std::string& id, const JobLimits& limits, bool free) {
  JobFacts job = job_without_cost(id, JobFailure{"unsettled", "Its end is not known"});
  if (free) return job;
  job.slot_time = SlotTime(unknown);
  job.billed = Bytes(unknown);
  job.cap = limits.billed;
  job.start = Instant();
  job.end = Instant(Instant::duration(limits.time.count()));
  return job;
}

}  // namespace

JobRunner::JobRunner(Client& client, Journal& journal, Budget& budget,
                     const SuiteSchedule& schedule, WallTime timeout)
    : client_(client), journal_(journal), budget_(budget), schedule_(schedule), timeout_(timeout) {}

// The next id may belong to a job that never reached BigQuery, while the tear-down after it did.
// So the id after it is tried too.
bool JobRunner::recover() {
  std::optional<JobFacts> job = client_.find(journal_.next_job_id());
  if (!job) {
    job = client_.find(journal_.next_job_id(1));
    if (!job) return false;
    journal_.skip_id();
  }
  job_ = {job->id, nullptr, {job->cap, job->statement_cap, timeout_, budget_.left()}, {}, true};
  try {
    wait_and_record(*job);
  } catch (...) {
    cancel_and_record();
    throw;
  }
  return true;
}

const JobRecord* JobRunner::run(const Step& step, const JobLimits& limits,
                                LeastBilledByStep foreseen) {
  job_ = {journal_.next_job_id(), &step, limits, std::move(foreseen)};
  try {
    const ApiReply answer =
        client_.insert({job_.id, step.sql->text, step.labels(), limits}, retries());
    job_.accepted = !answer.refusal;
    std::optional<JobFacts> job = job_.accepted ? fetch_when_visible() : client_.find(job_.id);
    if (job) return &wait_and_record(*job);
    // A refusal is recorded too, so that its id is not used again.
    return answer.status == 0 ? nullptr : &record(job_without_cost(job_.id, answer.refusal), {});
  } catch (...) {
    cancel_and_record();
    throw;
  }
}

void JobRunner::record_answer(const JobRecord& check, const RowDigest& rows) {
  journal_.append({0, check.step, job_without_cost(check.job.id, std::nullopt), rows});
}

Retries JobRunner::retries() const {
  if (job_.cancellations > 0) return Retries::full;
  if (job_.accepted && job_.is_open_ended()) return Retries::brief;
  return job_.is(Purpose::tear_down) ? Retries::full : Retries::until_interrupted;
}

JobFacts JobRunner::fetch_when_visible() {
  const int looks_allowed = retries() == Retries::brief ? 2 : most_looks;
  for (int looks = 0; looks < looks_allowed; ++looks) {
    if (looks > 0) client_.pace().wait(client_.pace().backoff(looks - 1));
    if (std::optional<JobFacts> job = client_.find(job_.id, retries())) return std::move(*job);
  }
  throw ServiceError(fmt::format("BigQuery took the job {} and cannot find it.", job_.id));
}

// The cancellation is sent before it is announced, as printing can block on a full pipe.
void JobRunner::cancel() {
  if (job_.cancelled || job_.cancellations == most_cancellations) return;
  job_.cancelled = client_.cancel(job_.id);
  if (++job_.cancellations > 1) return;
  client_.pace().say(
      fmt::format("Cancelling {}, and waiting for it to end. It may still be billed.",
                  (job_.step != nullptr ? job_.step->name : StepName()).text()));
}

JobFacts JobRunner::wait_until_done(JobFacts job) {
  const Pace& pace = client_.pace();
  CostWatch watch(budget_, job_.step != nullptr ? job_.step->sql->shape : SqlShape(), job_.limits);
  WallTime waited(0);
  const auto must_stop = [&] {
    if (job_.step == nullptr || (pace.interrupted() && !job_.is(Purpose::tear_down)) ||
        waited > job_.limits.time + pace.first_wait * grace_in_first_waits)
      return true;
    job_.over_budget =
        !job_.is(Purpose::probe) &&
        watch.nears_limit(job_.is_open_ended() ? client_.with_statements_so_far(job) : job, waited);
    return job_.over_budget;
  };
  for (int polls = 0, polls_after_cancel = 0; !job.done; ++polls) {
    if (job_.cancellations > 0 || must_stop()) {
      cancel();
      if (++polls_after_cancel > most_polls_after_cancel)
        throw ServiceError(fmt::format("The job {} was cancelled and has not ended.", job_.id));
    }
    // Polls do not slow down for a script that loops or calls, as only they bound its cost.
    const WallTime wait = pace.between_polls(
        polls_after_cancel > 0 || job_.is_open_ended() ? polls_after_cancel : polls);
    pace.wait(wait);
    waited += wait;
    if (pace.interrupted() && !job_.is(Purpose::tear_down)) cancel();
    job = fetch_when_visible();
  }
  return job;
}

const JobRecord& JobRunner::wait_and_record(JobFacts job) {
  job_.accepted = true;
  if (!job.step.empty()) job_.step = schedule_.find(job.step);
  job = wait_until_done(std::move(job));
  const bool has_answer = job_.is(Purpose::check) && !job.failure;
  return record(std::move(job), has_answer ? client_.check_answer(job_.id).rows : std::nullopt);
}

const JobRecord& JobRunner::record(JobFacts job, std::optional<RowDigest> rows) {
  if (!known(job.cap)) job.cap = job_.limits.billed;
  return journal_.append({0, job_.step != nullptr ? job_.step->name : StepName(), std::move(job),
                          std::move(rows), job_.foreseen});
}

// Ends the current job after an exception. A tear-down is left to finish, unless it loops or calls.
void JobRunner::cancel_and_record() {
  try {
    if (!job_.is(Purpose::tear_down) || job_.is_open_ended()) cancel();
    const std::optional<JobFacts> job =
        job_.accepted ? fetch_when_visible() : client_.find(job_.id);
    if (job) wait_and_record(*job);
  } catch (const std::exception&) {
    // The exception that led here is the one to report.
    journal_.stop_writing();
    const bool free = job_.step != nullptr && job_.step->sql->shape.is_free();
    record(job_at_limits(job_.id, job_.limits, free), {});
    unsettled_.push_back(job_.id);
    client_.pace().say(fmt::format("It is not known whether the job {} has ended.", job_.id));
  }
}

}  // namespace bqworth::bigquery
