// Reads the dates and moments that users type.
#pragma once

#include <chrono>
#include <cstdint>

#include "core/calendar.hpp"
#include "input/toml/setting.hpp"

namespace bqworth {

std::chrono::sys_days date_of(const Setting& setting);

enum class DayEdge : std::uint8_t { start, end };

// A timestamp, in UTC unless it has an offset; or a date, which stands for an edge of that day in
// Pacific time.
Second moment_of(const Setting& setting, DayEdge edge);

}  // namespace bqworth
