// Works out a job's outcome and figures from its record, by BigQuery's billing rules.
#pragma once

#include <cstddef>

#include "input/jobs/job.hpp"
#include "input/jobs/job_record.hpp"

namespace bqworth::jobs {

// How many records have figures or times that were rounded.
struct ImpreciseRecords {
  std::size_t rounded = 0;       // a figure has lost digits in a spreadsheet
  std::size_t coarse_times = 0;  // a wall clock comes from times in whole seconds
  std::size_t fine_times = 0;    // start or end has a fraction

  void add(const ImpreciseRecords& more);
};

// Fills a blank `job` in place: copying one that was just made stalls the processor.
void decode_job(JobRecord& record, const JobDetails& details, Job& job,
                ImpreciseRecords& imprecise);

}  // namespace bqworth::jobs
