// A part of a history, by rows or by time, for code that does not read the job table itself.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/calendar.hpp"

namespace bqworth {

struct JobTable;

// Indexes into a job table, ascending.
using JobRows = std::vector<std::uint32_t>;

// The part of a history that the user asks about.
struct Bounds {
  std::optional<Second> from;
  std::optional<Second> to;  // the first second that is left out

  Span span() const;
};

inline constexpr Second longest_history = 1100 * seconds_a_day;

}  // namespace bqworth
