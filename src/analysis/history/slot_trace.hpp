// Slots used and slots charged through a history, as means over equal stretches of time.
#pragma once

#include <vector>

#include "analysis/history/history.hpp"
#include "pricing/scenario.hpp"

namespace bqworth {

struct SlotTrace {
  Second start = 0;
  Second step = 1;
  std::vector<double> used;                  // as the jobs asked for them
  std::vector<std::vector<double>> charged;  // by reservation
};

// At most 240 steps, each a round length. It runs on to `end`, where the last work is done.
SlotTrace slot_trace(const History& history, const std::vector<Reservation>& reservations,
                     Second end);

}  // namespace bqworth
