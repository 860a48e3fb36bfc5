// Reads the rows that only a history has: the seconds of JOBS_TIMELINE and the summary export.
#pragma once

#include "input/jobs/draft.hpp"
#include "input/jobs/job_record.hpp"
#include "input/jobs/repeats.hpp"

namespace bqworth::jobs {

// Throws a Fault for a timeline's row that does not say whose slot time it holds, or when.
void check_timeline_row(const JobRecord& record);

// Adds to a decoded job its form, its features and, from a timeline, its second.
void decode_history(JobRecord& record, Job& job);

// Appends the samples of the job's own `timeline`.
void decode_progress(JobRecord& record, std::uint32_t job, std::vector<JobProgress>& progress);

// Gives each job its seconds, each once, and their slot time. A summary beside single jobs is an
// InputError, as nothing tells which jobs it holds.
void settle_history(Draft& draft, const JobIndex& index);

}  // namespace bqworth::jobs
