// Makes the times of a history fit for a replay, which needs them to a fraction of a second.
#pragma once

#include "input/jobs/draft.hpp"

namespace bqworth::jobs {

// Finds times that were cut, and gives those cut to the second a fraction. A continuous query gets
// the span of its file.
void settle_times(Draft& draft);

}  // namespace bqworth::jobs
