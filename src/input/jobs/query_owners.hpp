// Finds a word for each query that tells a reader more than its hash does.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/job_table.hpp"

namespace bqworth::jobs {

// What `query_owners` needs beside the hash, the most telling first.
std::vector<JobKey> owner_keys();

// See `InputAccount::query_owners`.
std::map<std::string, std::string> query_owners(const JobTable& table);

}  // namespace bqworth::jobs
