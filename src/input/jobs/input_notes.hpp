// Tells the user which figures of a job table are missing, derived or coarse.
#pragma once

#include "input/jobs/job_sink.hpp"

namespace bqworth::jobs {

// It needs the jobs' roles, so it comes before the draft is finished.
void note_doubtful_zeros(Draft& draft);

void add_input_notes(JobTable& table, const Sightings& seen);

}  // namespace bqworth::jobs
