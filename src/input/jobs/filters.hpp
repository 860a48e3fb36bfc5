// Leaves out the jobs that the user did not choose.
#pragma once

#include <vector>

#include "input/jobs/draft.hpp"

namespace bqworth::jobs {

// A key that no record has, and a choice that leaves no job, are InputErrors.
void apply_filters(Draft& draft, const std::vector<JobFilter>& filters);

}  // namespace bqworth::jobs
