// Signs that the files lack some of the jobs that they are meant to hold.
#pragma once

#include "input/jobs/draft.hpp"

namespace bqworth::jobs {

// Doubts an empty export, a gap in the numbers of shards, and a large share of unfinished jobs.
Notes signs_of_missing_jobs(const Draft& draft);

}  // namespace bqworth::jobs
