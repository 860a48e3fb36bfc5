// Reads a moment in each spelling that BigQuery's exports use.
#pragma once

#include <chrono>
#include <optional>

#include "core/calendar.hpp"
#include "core/job_kinds.hpp"
#include "input/jobs/records/record.hpp"

namespace bqworth::records {

struct Timestamp {
  std::chrono::sys_time<std::chrono::microseconds> moment;
  TimeGrain grain = TimeGrain::fine;
};

// Takes a date with the year first and a time of day, in UTC unless it has an offset; or seconds,
// milli-, micro- or nanoseconds since 1970, told apart by their size (the years 2001 to 2286).
// Gives nothing for other spellings: 03/02/2026 has two readings.
std::optional<Timestamp> parse_timestamp(const Cell& cell, DecimalMark mark);

}  // namespace bqworth::records
