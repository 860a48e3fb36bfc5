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

// Takes a date and a time of day, in UTC unless it has a zone; or seconds, milli-, micro- or
// nanoseconds since 1970, told apart by their size (the years 2001 to 2286). Gives nothing for a
// spelling with two readings, such as 03/02/2026 without an `order`.
std::optional<Timestamp> parse_timestamp(const Cell& cell, DecimalMark mark,
                                         DateOrder order = DateOrder::unsettled);

// Why that gave nothing for `written`, to continue the sentence "start_time is X, ".
std::string_view timestamp_problem(std::string_view written, DateOrder order);
inline constexpr const char* timestamp_fix =
    "Write it like 2026-03-02 14:05:09.123, with an offset unless it is UTC, or as milliseconds "
    "since 1970. A spreadsheet rewrites times, so use the file as it was exported";

}  // namespace bqworth::records
