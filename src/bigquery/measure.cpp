#include "bigquery/measure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <set>

#include "bigquery/job_runner.hpp"
#include "bigquery/rest/service_error.hpp"
#include "bigquery/resume.hpp"
#include "bigquery/tally.hpp"
#include "core/text.hpp"
#include "engine/request_parts.hpp"
#include "input/scenario/load_history.hpp"
#include "input/suite/suite_file.hpp"

namespace bqworth::bigquery {
namespace {

constexpr int most_new_ids = 3;

using Cause = Halt::Cause;

SuiteSchedule with_checks_if(bool wanted, SuiteSchedule schedule) {
  if (wanted) return schedule;
  std::erase_if(schedule.work,
                [](const Step& step) { return step.name.purpose == Purpose::check; });
  schedule.unchecked.clear();
  return schedule;
}

std::map<std::string, SqlShape> shapes_by_hash(const SuiteSchedule& schedule) {
  std::map<std::string, SqlShape> shapes;
  for (const Step& step : schedule.in_order()) shapes.emplace(step.name.sql_hash, step.sql->shape);
  return shapes;
}

JobFailure no_answer() { return {"noRows", "BigQuery did not return the check's answer"}; }

// One invocation: from what the results file holds to as far as the budget goes.
class Session {
 public:
  Session(const Suite& suite, const MeasureRequest& request, std::optional<Money> budget,
          Client& client, JobPrices& prices)
      : suite_(suite),
        request_(request),
        client_(client),
        pace_(client.pace()),
        prices_(prices),
        every_step_(schedule_of(suite)),
        schedule_(with_checks_if(request.check_rows, every_step_)),
        journal_(request.results_path, budget ? Journal::Access::write : Journal::Access::read,
                 suite),
        budget_(budget.value_or(Money(0)), suite, prices),
        forecasts_(client),
        runner_(client, journal_, budget_, every_step_, suite.timeout) {
    result_.budget = budget;
  }

  MeasureResult run() {
    require_same_suite(schedule_, journal_);
    for (const JobRecord& record : journal_.records()) budget_.count(record, shape_of(record));
    result_.spent_before = budget_.spent();
    result_.jobs_before = journal_.records().size();
    if (result_.budget && journal_.has_header()) recover();

    SuiteSchedule to_do = remaining(schedule_, journal_.records());
    std::erase_if(to_do.work, [&](const Step& step) { return failures_.contains(step.id); });
    if (to_do.work.empty()) to_do.tear_down = tear_down_due(schedule_, journal_.records());
    forecasts_.dry_run_all(to_do, suite_.max_billed);
    for (const Step& step : to_do.in_order()) {
      if (step.sql->shape.open_ended) add_once(result_.open_ended, step.sql->origin.text());
    }
    if (result_.budget) {
      if (!journal_.has_header()) begin();
      run_catching([&] { result_.halt = work(to_do); });
      const auto is_short = [&] { return result_.halt && result_.halt->cause == Cause::budget; };
      if (is_short()) run_catching([&] { forecast_the_rest(); });
      tear_down();
      if (error_) std::rethrow_exception(error_);
      journal_.require_written();
      if (is_short()) name_budget_needed(*result_.halt);
    }
    return summary();
  }

 private:
  void begin() {
    result_.torn_line_dropped = journal_.has_torn_line();
    journal_.begin();
  }

  void recover() {
    begin();
    while (runner_.recover()) {
      ++result_.jobs_recovered;
      count_new_records();
    }
    for (const Step& step : remaining(schedule_, journal_.records()).work) {
      if (step.name.purpose == Purpose::check) recover_answer(step);
    }
  }

  // A check that was paid for is run again only once BigQuery has dropped its answer.
  void recover_answer(const Step& check) {
    const std::optional<std::size_t> last = last_job_like(check);
    if (!last) return;
    const JobRecord record = journal_.records()[*last];
    if (record.job.failure || record.step.id() != check.id) return;
    const CheckAnswer found = client_.check_answer(record.job.id);
    if (found.rows) runner_.record_answer(record, *found.rows);
    if (!found.rows && !found.expired) failures_[check.id] = no_answer().text();
    count_new_records();
  }

  // Runs `action`, and returns false if it threw. Trouble with BigQuery becomes a halt in the
  // report. Any other exception is kept, to be thrown after the tear-down.
  bool run_catching(const std::function<void()>& action) {
    try {
      count_new_records();
      action();
      return true;
    } catch (const ServiceError& error) {
      if (!result_.halt || result_.halt->cause != Cause::service) {
        result_.halt =
            pace_.interrupted() ? Halt{Cause::interrupted} : Halt{Cause::service, error.what()};
      }
    } catch (...) {
      if (!error_) error_ = std::current_exception();
    }
    return false;
  }

  SqlShape shape_of(const JobRecord& record) const {
    const auto found = shapes_.find(record.step.sql_hash);
    return found != shapes_.end() ? found->second : SqlShape();
  }

  void count_new_records() {
    while (budget_.costs().size() < journal_.records().size()) {
      const JobRecord& record = journal_.records()[budget_.costs().size()];
      const Money cost = budget_.count(record, shape_of(record)).amount;
      request_.on_job({record.step.text(), record.job, prices_.currency(), cost, budget_.spent()});
      if (record.job.may_change_tables()) forecasts_.mark_stale();
    }
  }

  // The index of the last record that has the step's SQL.
  std::optional<std::size_t> last_job_like(const Step& step) const {
    for (std::size_t i = journal_.records().size(); i-- > 0;) {
      if (journal_.records()[i].step.sql_hash == step.name.sql_hash) return i;
    }
    return std::nullopt;
  }

  // The least that a step is known to cost. Dry runs show neither slot time nor that a job will
  // count at its cap, so those come from the last job with the same SQL.
  Money least_cost_of(const Step& step) {
    const std::optional<std::size_t> last = last_job_like(step);
    const Money before = last ? budget_.costs()[*last].amount : Money(0);
    if (budget_.is_reserved()) return before;
    const JobNeeds needs = forecasts_.needs_of(step, journal_.records());
    const Money bytes = prices_.of_bytes(needs.billed, needs.shape.work);
    return last && budget_.costs()[*last].at_cap ? std::max(bytes, before) : bytes;
  }

  Money least_cost_of(const Steps& steps) {
    Money total(0);
    for (const Step& step : steps) total += least_cost_of(step);
    return total;
  }

  Money room_for_tear_down() {
    Money total(0);
    for (const Step& step : schedule_.tear_down) {
      const Money room = budget_.room_for_tear_down(forecasts_.needs_of(step, journal_.records()));
      total += budget_.is_reserved() ? std::max(room, least_cost_of(step)) : room;
    }
    return total;
  }

  std::variant<JobLimits, Halt> allowance(const Step& step, const JobNeeds& needs,
                                          Money held_back) {
    if (step.name.purpose == Purpose::tear_down) return budget_.allow_tear_down(needs);
    journal_.require_written();
    if (pace_.interrupted()) return Halt{Cause::interrupted};
    auto allowed = budget_.allow(needs, held_back + room_for_tear_down());
    if (auto* halt = std::get_if<Halt>(&allowed); halt != nullptr && halt->cause == Cause::budget)
      halt->next_job = step.name.text();
    return allowed;
  }

  // Runs the step, and retries it where that may help. Returns no halt if it succeeded.
  std::optional<Halt> attempt(const Step& step) {
    bool trusts_forecast = true;
    for (int new_ids = 0;;) {
      JobNeeds needs = forecasts_.needs_of(step, journal_.records());
      needs.billed_is_sure = needs.billed_is_sure && trusts_forecast;
      if (step.name.purpose == Purpose::probe) needs.billed_is_sure = true;
      const auto allowed = allowance(step, needs, Money(0));
      if (const auto* halt = std::get_if<Halt>(&allowed)) return *halt;

      const auto& limits = std::get<JobLimits>(allowed);
      const JobRecord* record = runner_.run(step, limits, std::exchange(foreseen_, {}));
      if (record == nullptr) return Halt{Cause::interrupted};
      count_new_records();
      if (record->step.id() != step.id) continue;
      if (record->succeeded()) return std::nullopt;

      const JobFailure failure = record->job.failure.value_or(no_answer());
      if (pace_.interrupted() && step.name.purpose != Purpose::tear_down)
        return Halt{Cause::interrupted};
      if (failure.is_transient() && new_ids < most_new_ids) {
        pace_.wait(pace_.backoff(new_ids++));
      } else if (failure.is_over_cap() && needs.billed_is_sure && trusts_forecast) {
        trusts_forecast = false;  // the refusal was free, and the budget may have room
      } else if (!known(budget_.spent())) {
        return Halt{Cause::unpriced, prices_.why_unpriced(record->job.edition)};
      } else if (is_budget_limit(failure, limits)) {
        return Halt{.cause = Cause::budget, .next_job = step.name.text()};
      } else {
        const bool late = failure.is_billed() && record->job.elapsed() >= suite_.timeout;
        return Halt{Cause::failed,
                    late ? "It ran past the suite's timeout, and was cancelled." : failure.text()};
      }
    }
  }

  // Whether the job met a limit that came from the budget and not from the suite.
  bool is_budget_limit(const JobFailure& failure, const JobLimits& limits) const {
    if (failure.is_over_cap())
      return std::fmin(limits.billed.count(), limits.billed_by_statement.count()) <
             suite_.max_billed.count();
    return failure.is_billed() && (runner_.was_over_budget() || limits.time < suite_.timeout);
  }

  // A script that is refused halfway is billed in part, so before its first run each of its
  // statements gets a dry run.
  void size_if_new_script(const Step& step) {
    if (step.sql->shape.is_script() && !forecasts_.of(step, journal_.records()).measured)
      forecasts_.size_statements(step);
  }

  std::optional<Halt> perform(const Step& step) {
    const Purpose purpose = step.name.purpose;
    // The job is submitted even if its dry run fails, as a job that fails is free.
    if (purpose != Purpose::probe && purpose != Purpose::tear_down && !pace_.interrupted()) {
      forecasts_.current_dry_run(step);
      size_if_new_script(step);
    }
    std::optional<Halt> halt = attempt(step);
    if (halt && (halt->cause == Cause::failed || purpose == Purpose::tear_down))
      failures_[step.id] = halt->cause == Cause::failed ? halt->explanation : "It met its limit.";
    return halt;
  }

  // Halts unless the budget covers a run after the probes and the set-up, which are no use alone.
  std::optional<Halt> halt_before_first_run(const SuiteSchedule& to_do, const Steps& probes) {
    const Step& first = to_do.work.front();
    const auto allowed = allowance(first, forecasts_.needs_of(first, journal_.records()),
                                   least_cost_of(probes) + least_cost_of(to_do.set_up));
    const auto* halt = std::get_if<Halt>(&allowed);
    return halt != nullptr && halt->cause != Cause::failed ? std::optional(*halt) : std::nullopt;
  }

  // Runs the probe and the set-up. Every resume probes again, as the project may have left its
  // reservation.
  std::optional<Halt> prepare(const SuiteSchedule& to_do) {
    if (!to_do.set_up.empty()) size_if_new_script(to_do.work.front());
    std::optional<Halt> halt =
        budget_.is_reserved() ? halt_before_first_run(to_do, {schedule_.probe}) : std::nullopt;
    if (!halt) halt = perform(schedule_.probe);
    if (!halt) halt = halt_before_first_run(to_do, {});
    if (halt && halt->cause == Cause::budget) halt->next_job = to_do.work.front().name.text();
    for (const Step& step : to_do.set_up) {
      if (!halt) halt = perform(step);
    }
    return halt;
  }

  // Dry-runs the remaining steps while the set-up's tables still exist. The report then shows what
  // they take, and a resume knows whether the set-up is worth paying for again.
  void forecast_the_rest() {
    std::set<std::string> done;
    const SuiteSchedule to_do = remaining(schedule_, journal_.records());
    for (const Step& step : to_do.work) {
      if (!done.insert(step.name.sql_hash).second) continue;
      if (!forecasts_.of(step, journal_.records()).problem.empty())
        forecasts_.current_dry_run(step);
      const JobNeeds needs = forecasts_.needs_of(step, journal_.records());
      foreseen_[step.id] = {needs.billed, needs.billed_by_statement};
    }
  }

  // Adds to the halt the budget that a resume needs: for the probe, any set-up, and one run.
  void name_budget_needed(Halt& halt) {
    const SuiteSchedule to_do = remaining(schedule_, journal_.records());
    if (to_do.work.empty()) return;
    const std::optional<Halt> next =
        halt_before_first_run(to_do, budget_.is_reserved() ? Steps{schedule_.probe} : Steps());
    if (!next || next->cause != Cause::budget) return;
    halt.needed = next->needed;
    halt.explanation = next->explanation;
    result_.repeats_set_up = !to_do.set_up.empty() && !schedule_.tear_down.empty();
  }

  // Once a run fails, the rest of its comparison is skipped, so that its variants keep the same
  // passes.
  std::optional<Halt> work(const SuiteSchedule& to_do) {
    const auto outcome = [&] {
      return failures_.empty() ? std::nullopt : std::optional(Halt{Cause::failed});
    };
    if (to_do.work.empty()) return outcome();
    const std::vector<std::string> half_done = half_done_passes(to_do, journal_.records());
    if (auto halt = prepare(to_do)) return halt;
    std::set<std::string> given_up;
    for (const Step& step : to_do.work) {
      const std::string& comparison = step.name.comparison;
      if (given_up.contains(comparison)) continue;
      std::optional<Halt> halt = perform(step);
      if (halt && halt->cause != Cause::failed) return halt;
      if (halt && step.name.purpose == Purpose::run) given_up.insert(comparison);
      if (!halt && std::ranges::count(half_done, comparison) > 0)
        add_once(result_.split_passes, comparison);
    }
    return outcome();
  }

  // The tear-down goes on while BigQuery accepts jobs, even if it does not say how they end.
  void tear_down() {
    for (const Step& step : tear_down_due(schedule_, journal_.records())) {
      const bool answered = run_catching([&] {
        if (perform(step) && !result_.halt) result_.halt = Halt{Cause::failed};
      });
      if (!answered && !runner_.was_accepted()) break;
    }
    count_new_records();
    if (!tear_down_due(schedule_, journal_.records()).empty())
      pace_.say("The tear-down has not finished.");
  }

  MeasureResult summary() {
    const std::vector<JobCost>& costs = budget_.costs();
    if (!result_.budget && pace_.interrupted()) result_.halt = Halt{Cause::interrupted};
    result_.title = suite_.title;
    result_.project = suite_.project;
    result_.location = suite_.location;
    result_.results_path = request_.results_path;
    result_.items =
        tally_items(schedule_, journal_.records(), costs, failures_, forecasts_, prices_);
    result_.spent = budget_.spent();
    result_.jobs = journal_.records_on_disk();
    result_.unsettled = runner_.unsettled();
    for (const JobCost& cost : costs) {
      result_.jobs_at_cap += cost.at_cap ? 1 : 0;
      result_.jobs_on_slots += cost.on_slots ? 1 : 0;
    }
    result_.limits_time = budget_.limits_time();
    result_.fixtures_left = !tear_down_due(schedule_, journal_.records()).empty();
    result_.counted_alone = prices_.counted_alone();
    result_.unchecked = schedule_.unchecked;
    result_.currency = prices_.currency();
    result_.accounts = prices_.accounts_used();
    return result_;
  }

  const Suite& suite_;
  const MeasureRequest& request_;
  Client& client_;
  const Pace& pace_;
  JobPrices& prices_;
  const SuiteSchedule every_step_;
  const SuiteSchedule schedule_;
  const std::map<std::string, SqlShape> shapes_ = shapes_by_hash(every_step_);
  Journal journal_;
  Budget budget_;
  Forecasts forecasts_;
  JobRunner runner_;
  std::map<std::string, std::string> failures_;  // by the step's id
  LeastBilledByStep foreseen_;                   // for the next record
  std::exception_ptr error_;
  MeasureResult result_;
};

}  // namespace

MeasureResult answer(const MeasureRequest& request, Sources& sources,
                     const std::function<Connection&()>& connect) {
  const Suite suite = read_suite(request.suite_path, request.suite_keys, sources);
  PricingContext pricing = load_pricing(
      request.scenarios.with_defaults({"on-demand", "enterprise", "standard", "enterprise-plus"}),
      sources);
  load_histories(pricing.scenarios, sources);
  JobPrices prices(pricing, suite.location);
  std::optional<Money> budget;
  if (request.budget) {
    budget = gate_amount(*request.budget, measure::amount(), pricing.scenarios);
    if (budget == Money(0)) request.budget->refuse("buys nothing", "Leave it out for a dry run");
    if (request.results_path.empty())
      request.budget->refuse("needs a file for the jobs", "Add --results runs.jsonl");
  }
  Client client(connect(), suite.project, suite.location);
  MeasureResult result = Session(suite, request, budget, client, prices).run();
  result.price_list = pricing.prices;
  result.notes = price_notes(result.accounts, pricing.prices);
  judge(result, request.check_rows);
  return result;
}

}  // namespace bqworth::bigquery
