// Spans of seconds, and the days of Google's bills, which run in US Pacific time.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>

#include "core/units.hpp"

namespace bqworth {

// Milliseconds since 1970 in UTC; the count is `unknown` where a file has no such time.
using Instant = std::chrono::sys_time<std::chrono::duration<double, std::milli>>;
inline bool known_time(Instant instant) { return known(instant.time_since_epoch().count()); }

// Whole seconds since 1970 in UTC, or a number of them.
using Second = std::int64_t;

inline constexpr Second seconds_an_hour = 3600;
inline constexpr Second seconds_a_day = 24 * seconds_an_hour;
inline constexpr Second seconds_a_week = 7 * seconds_a_day;

// From `start` up to, and without, `end`.
struct Span {
  Second start = 0;
  Second end = 0;

  bool empty() const { return end <= start; }
  Second seconds() const { return empty() ? 0 : end - start; }
  Period length() const { return unit::hour * (static_cast<double>(seconds()) / seconds_an_hour); }
  bool holds(Second second) const { return start <= second && second < end; }
  Span within(Span other) const { return {std::max(start, other.start), std::min(end, other.end)}; }
};

// The second in which a known instant lies.
inline Second second_of(Instant instant) {
  return std::chrono::floor<std::chrono::seconds>(instant).time_since_epoch().count();
}

// Every second in which something ran from `start` to `end`, and at least one.
inline Span seconds_touched(Instant start, Instant end) {
  const Second last = std::chrono::ceil<std::chrono::seconds>(end).time_since_epoch().count();
  return {second_of(start), std::max(last, second_of(start) + 1)};
}

std::chrono::sys_days pacific_date(Second second);
// The first second of that date.
Second pacific_midnight(std::chrono::sys_days date);

std::string date_text(std::chrono::sys_days date);  // "2026-03-02"
std::string moment_text(Second second);             // "2026-03-02 14:05:09 UTC"

}  // namespace bqworth
