// How long work waits when a reservation is full.
#pragma once

#include <span>

#include "pricing/capacity/demand.hpp"

namespace bqworth {

// Work is served in the order of its arrival, and waits whole seconds.
struct Delay {
  static constexpr Second longest_counted = seconds_a_day;

  WallTime p95{0};  // 95% of the work waits at most this; infinite past `longest_counted`
  WallTime longest{0};
};

// Seconds with the same demand, during which work queues because the reservation is full.
struct Queue {
  Second seconds = 0;
  SlotMicros arriving = 0;  // in each second
  SlotMicros backlog = 0;   // before the first
};

// `all_work` includes the work that did not wait.
Delay delay_of(std::span<const Queue> queues, int capacity, SlotMicros all_work);

// Whether 95% of the work waits at most `limit`. It is quicker than a replay.
bool meets_delay(const Demand& demand, int capacity, WallTime limit);

}  // namespace bqworth
