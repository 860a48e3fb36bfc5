// The gaps between a history's jobs, to the minute.
#pragma once

#include "pricing/capacity/job_load.hpp"

namespace bqworth {

struct QuietTime {
  Span active;  // from the first job to the last
  // The expected length of the gap in which a random moment falls. An export is cut at such a
  // moment, so this much is missing from its ends: seven nightly runs span six days, not seven.
  // Where the gaps allow, it is rounded so that the export covers whole days or weeks.
  Period usual{0};
  Span longest;
  std::size_t row_after = 0;  // a job that ends the longest gap

  // One silence is over a week, and over half of the period: a time may be wrong.
  bool has_stray(Span period) const {
    return longest.seconds() > 7 * seconds_a_day && 2 * longest.seconds() > period.seconds();
  }
};

// At least one of `rows` starts within `period`.
QuietTime quiet_time(const JobTable& table, const JobRows& rows, Span period);

// The time that an export covers: from its first job to its last and the usual gap, or, if filters
// left jobs on only some of its days, the span of all its jobs.
Period export_length(const JobTable& table, const QuietTime& quiet);

}  // namespace bqworth
