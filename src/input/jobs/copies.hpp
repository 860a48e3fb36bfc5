// Makes a job without an id count once, where two files show it.
#pragma once

#include "input/jobs/draft.hpp"

namespace bqworth::jobs {

// A row with a start time is a repeat if an earlier file has the very same row. Rows without one
// may be alike by chance, so they are repeats only with `whole_files_too`, if all the rows of an
// earlier file are the same.
void mark_copies(Draft& draft, bool whole_files_too);

}  // namespace bqworth::jobs
