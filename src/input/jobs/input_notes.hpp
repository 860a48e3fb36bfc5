// Tells the user which figures of a job table are missing, derived or coarse.
#pragma once

#include "input/jobs/job_sink.hpp"

namespace bqworth::jobs {

void add_input_notes(JobTable& table, const RecordCounts& seen);

}  // namespace bqworth::jobs
