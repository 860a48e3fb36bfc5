// The tables that a job read and wrote, each as "project.dataset.table" whatever the source.
#pragma once

#include <string>
#include <vector>

#include "input/jobs/job_record.hpp"

namespace bqworth::jobs {

// Sorted, and each once. A name lacks the parts that the record lacks.
std::vector<std::string> tables(const JobRecord& record);
// Empty where the job wrote nothing, or only the anonymous table that holds a query's result.
std::string destination(const JobRecord& record);

}  // namespace bqworth::jobs
