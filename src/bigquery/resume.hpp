// What a results file says about a schedule: whether it belongs to it, and what is left to do.
#pragma once

#include <string>
#include <vector>

#include "bigquery/results/journal.hpp"
#include "bigquery/schedule.hpp"

namespace bqworth::bigquery {

// Throws if a successful run in the file was made with SQL or a set-up that has changed since.
void require_same_suite(const SuiteSchedule& schedule, const Journal& journal);

// The steps that have not succeeded. A tear-down undoes the set-up, which is due again if work is
// left. Any other job makes the tear-down due again.
SuiteSchedule remaining(const SuiteSchedule& schedule, const std::vector<JobRecord>& records);

// The part of the tear-down that the recorded jobs call for.
Steps tear_down_due(const SuiteSchedule& schedule, const std::vector<JobRecord>& records);

// The comparisons with a pass of which some runs are recorded and some are still to do.
std::vector<std::string> half_done_passes(const SuiteSchedule& to_do,
                                          const std::vector<JobRecord>& records);

}  // namespace bqworth::bigquery
