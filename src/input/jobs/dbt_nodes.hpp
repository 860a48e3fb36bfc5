// What a node of dbt's run_results.json says of its cost. dbt reports at most one job for a node.
#pragma once

#include "input/jobs/job.hpp"
#include "input/jobs/job_record.hpp"

namespace bqworth::jobs {

// Whether the node ran queries, even if dbt names no job for it, as for a microbatch model.
bool ran_queries(const JobRecord& node);

// A zero that is not the node's cost becomes unknown, and a node with nothing to do is free.
void correct_dbt_figures(const JobRecord& node, Job& job);

}  // namespace bqworth::jobs
