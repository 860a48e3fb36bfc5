// What a results file says about a schedule: whether it belongs to it, and what is left to do.
#pragma once

#include <string>
#include <vector>

#include "bigquery/results/journal.hpp"
#include "bigquery/schedule.hpp"

namespace bqworth::bigquery {

// Throws if the file holds a successful run of SQL, or after a set-up, that the suite no longer
// has.
void require_same_suite(const Schedule& schedule, const Journal& journal);

// The steps that have not succeeded. The set-up counts only since the last tear-down, and the
// tear-down only since the last other job. Neither is due without a reason to run it.
Schedule remaining(const Schedule& schedule, const std::vector<JobRecord>& records);

// The part of the tear-down that the recorded jobs call for.
Steps tear_down_due(const Schedule& schedule, const std::vector<JobRecord>& records);

// The comparisons with a pass of which some runs are recorded and some are still to do.
std::vector<std::string> half_done_passes(const Schedule& to_do,
                                          const std::vector<JobRecord>& records);

}  // namespace bqworth::bigquery
