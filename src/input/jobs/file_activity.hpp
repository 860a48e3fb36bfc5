// Sums up when each file's jobs ran.
#pragma once

#include "input/jobs/draft.hpp"

namespace bqworth::jobs {

// Of every record, whatever its fate. The fates must be final, for each file's first row.
std::vector<FileActivity> activity_of_files(const Draft& draft);

}  // namespace bqworth::jobs
