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
// The largest total of a demand, over a billion slot-hours. It keeps every sum within 64 bits.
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

// Adds up loads that come in any order. Memory follows their number or the length of the period,
// whichever is less.
class DemandBuilder {
 public:
  // What lies outside `period` is dropped.
  explicit DemandBuilder(Span period);

  void add(const Load& load);
  void add(const Demand& demand);
  // Takes over the loads of a builder for the same period.
  void add(DemandBuilder&& other);
  Demand finish() const;

 private:
  static constexpr Second block_seconds = 4096;

  // The changes of demand within `block_seconds`, counted from their start.
  struct Block {
    std::vector<Demand::Step> listed;     // while they are few
    std::vector<SlotMicros> each_second;  // once they are many

    void change(Second offset, SlotMicros by);
    void add_to(std::vector<SlotMicros>& changes) const;
  };

  Span period_;
  std::vector<Block> blocks_;
};

}  // namespace bqworth
