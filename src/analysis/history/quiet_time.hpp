// The gaps between a history's jobs, to the minute.
#pragma once

#include "pricing/capacity/job_load.hpp"

namespace bqworth {

struct QuietTime {
  Span active;  // from the first job to the last
  // The expected length of the gap in which a random moment falls. An export is cut at such a
  // moment, so this much is missing from its ends: seven nightly runs span six days, not seven.
  Period usual{0};
  Span longest;
  std::size_t row_after = 0;  // a job that ends the longest gap
};

// At least one of `rows` has times within `period`.
QuietTime quiet_time(const JobTable& table, const JobRows& rows, Span period);

}  // namespace bqworth
