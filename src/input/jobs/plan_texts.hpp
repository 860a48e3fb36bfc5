// A job's query plan as text, so that plans can be compared.
#pragma once

#include <string>

#include "input/jobs/job_record.hpp"

namespace bqworth::jobs {

// For the keys of kind `stages` and `records`; see JobKey. Says whether the record has a plan.
bool append_plan(const JobRecord& record, const KeyPlan& plan, std::string& out);

}  // namespace bqworth::jobs
