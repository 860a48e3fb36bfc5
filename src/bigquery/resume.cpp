#include "bigquery/resume.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"

namespace bqworth::bigquery {
namespace {

using RecordAt = std::vector<JobRecord>::const_iterator;

Steps not_done(Steps steps, RecordAt from, RecordAt to) {
  std::set<std::string> done;
  for (; from != to; ++from) {
    if (from->succeeded()) done.insert(from->step.id());
  }
  std::erase_if(steps, [&](const Step& step) { return done.contains(step.id); });
  return steps;
}

// The place after the last record whose purpose passes `test`, or the first place if none does.
RecordAt after_last(const std::vector<JobRecord>& records, const auto& test) {
  return std::find_if(records.rbegin(), records.rend(),
                      [&](const JobRecord& record) { return test(record.step.purpose); })
      .base();
}

}  // namespace

void require_same_suite(const SuiteSchedule& schedule, const Journal& journal) {
  for (std::size_t i = 0; i < journal.records().size(); ++i) {
    const StepName& then = journal.records()[i].step;
    if (then.purpose != Purpose::run || !journal.records()[i].succeeded()) continue;
    const auto now = std::ranges::find_if(schedule.work, [&](const Step& step) {
      return step.name.purpose == Purpose::run && step.name.comparison == then.comparison &&
             step.name.variant == then.variant;
    });
    std::string change;
    if (now == schedule.work.end()) {
      change = "the suite no longer has that variant";
    } else if (now->name.sql_hash != then.sql_hash) {
      change = fmt::format("its SQL at {} has changed since", now->sql->origin.text());
    } else if (now->name.setup_hash != then.setup_hash) {
      change = "the set-up has changed since";
    } else {
      continue;
    }
    throw InputError(journal.origin_of(i),
                     fmt::format("this job is {}, and {}", then.text(), change),
                     "Restore the suite, or give --results a new file");
  }
}

Steps tear_down_due(const SuiteSchedule& schedule, const std::vector<JobRecord>& records) {
  const auto since = after_last(records, [](Purpose purpose) {
    return purpose != Purpose::tear_down && purpose != Purpose::probe;
  });
  return since == records.begin() ? Steps() : not_done(schedule.tear_down, since, records.end());
}

SuiteSchedule remaining(const SuiteSchedule& schedule, const std::vector<JobRecord>& records) {
  SuiteSchedule to_do = schedule;
  to_do.work = not_done(schedule.work, records.begin(), records.end());
  if (to_do.work.empty()) {
    to_do.set_up.clear();
    to_do.tear_down = tear_down_due(schedule, records);
    return to_do;
  }
  const auto since =
      after_last(records, [](Purpose purpose) { return purpose == Purpose::tear_down; });
  to_do.set_up = not_done(schedule.set_up, since, records.end());
  return to_do;
}

std::vector<std::string> half_done_passes(const SuiteSchedule& to_do,
                                          const std::vector<JobRecord>& records) {
  std::set<std::pair<std::string, std::size_t>> begun;
  for (const JobRecord& record : records) {
    if (record.step.purpose == Purpose::run && record.succeeded())
      begun.emplace(record.step.comparison, record.step.number);
  }
  std::vector<std::string> comparisons;
  for (const Step& step : to_do.work) {
    if (begun.contains({step.name.comparison, step.name.number}))
      add_once(comparisons, step.name.comparison);
  }
  return comparisons;
}

}  // namespace bqworth::bigquery
