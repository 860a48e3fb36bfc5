#include "core/calendar.hpp"

#include <fmt/chrono.h>
#include <unicode/timezone.h>

#include <memory>
#include <stdexcept>

namespace bqworth {
namespace {

namespace chrono = std::chrono;

// Pacific time less UTC, at a second that is counted in UTC or on the Pacific clock.
Second pacific_offset(Second second, bool on_pacific_clock) {
  const std::unique_ptr<icu::TimeZone> zone(icu::TimeZone::createTimeZone("America/Los_Angeles"));
  std::int32_t standard_ms = 0;
  std::int32_t summer_ms = 0;
  UErrorCode status = U_ZERO_ERROR;
  zone->getOffset(static_cast<double>(second) * 1000, static_cast<UBool>(on_pacific_clock),
                  standard_ms, summer_ms, status);
  if (U_FAILURE(status) != 0) throw std::runtime_error(u_errorName(status));
  return (standard_ms + summer_ms) / 1000;
}

}  // namespace

chrono::sys_days pacific_date(Second second) {
  const chrono::seconds on_clock(second + pacific_offset(second, false));
  return chrono::floor<chrono::days>(chrono::sys_seconds(on_clock));
}

Second pacific_midnight(chrono::sys_days date) {
  const Second on_clock = chrono::sys_seconds(date).time_since_epoch().count();
  return on_clock - pacific_offset(on_clock, true);
}

std::string date_text(chrono::sys_days date) {
  return fmt::format("{:%F}", fmt::gmtime(chrono::sys_seconds(date).time_since_epoch().count()));
}

std::string moment_text(Second second) { return fmt::format("{:%F %T} UTC", fmt::gmtime(second)); }

}  // namespace bqworth
