// Reads job files together with the row checks that `measure` records among its runs.
#pragma once

#include "analysis/runs/row_checks.hpp"
#include "core/job_table.hpp"
#include "input/jobs/read_jobs.hpp"

namespace bqworth {

struct CheckedJobs {
  JobTable jobs;
  RowChecks checks;
};

CheckedJobs read_checked_jobs(JobRequest request, Sources& sources);

}  // namespace bqworth
