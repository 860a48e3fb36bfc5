// Slots used and slots charged through a history, as means over equal stretches of time.
#pragma once

#include <string>
#include <vector>

#include "analysis/history/history.hpp"
#include "pricing/scenario.hpp"

namespace bqworth {

struct ReplayedReservation {
  std::string name;
  Reservation settings;
  SlotAccount slots;
};

struct SlotTrace {
  // Reservations that are charged within 1% of each other share a line.
  struct Charged {
    std::vector<std::string> names;
    std::vector<double> slots;
  };

  Second start = 0;
  Second step = 1;
  std::vector<double> used;      // as the jobs asked for them
  std::vector<Charged> charged;  // at most three
};

// At most 180 steps, each a round length. It runs on until the last work is done.
SlotTrace slot_trace(const History& history, const std::vector<ReplayedReservation>& replayed);

}  // namespace bqworth
