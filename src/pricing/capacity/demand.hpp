// The slot time that jobs ask for, second by second, in integers.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/calendar.hpp"

namespace bqworth {

// Slot-microseconds. Integers, so that rounding error never buys a step of 50 slots.
using SlotMicros = std::int64_t;
inline constexpr SlotMicros one_slot = 1'000'000;  // for one second
// A demand's total, which keeps every sum within 64 bits. It is over a billion slot-hours.
inline constexpr SlotTime most_demand{4e15};

inline SlotTime slot_time_of(SlotMicros work) { return SlotTime(static_cast<double>(work) / 1000); }

// The same work in each second of a span.
struct Load {
  Span span;
  SlotMicros each = 0;
};

// Slot time spread evenly from `start` to `end`: its first second, its whole seconds and its last.
// Any may be empty. Each second's part is rounded down.
std::array<Load, 3> spread_evenly(SlotTime slot_time, Instant start, Instant end);

struct Demand {
  struct Step {
    Second start = 0;
    SlotMicros each = 0;  // in every second up to the next step
  };

  std::vector<Step> steps;  // in order; the last is back at zero

  SlotMicros peak() const;
  SlotMicros total() const;
};

// Adds up loads that come in any order. Memory follows their number, not the length of the period.
class DemandBuilder {
 public:
  // What lies outside `period` is dropped.
  explicit DemandBuilder(Span period);

  void add(const Load& load);
  void add(const Demand& demand);
  Demand finish() const;

 private:
  static constexpr Second block_seconds = 4096;

  Span period_;
  std::vector<std::vector<Demand::Step>> changes_;  // for each block, from the block's start
};

}  // namespace bqworth
