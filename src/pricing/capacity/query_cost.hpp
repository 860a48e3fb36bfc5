// The slot time that one more run of a query is charged: alone, or on top of a history.
#pragma once

#include <array>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "pricing/capacity/demand.hpp"
#include "pricing/scenario.hpp"

namespace bqworth {

// One kind of run, as multiples of the mean run. Steps and holds are not linear, so a query is
// charged the mean over its kinds of run, not what its mean run would be.
struct RunShape {
  double slot_time = 1;
  double elapsed = 1;
};

// The autoscaled slot time of a mean run that has the reservation to itself.
Drawn<SlotTime> charged_alone(Drawn<SlotTime> slot_time, Drawn<WallTime> elapsed,
                              std::span<const RunShape> shapes, const Reservation& reservation);

// A reservation's history, on which to try more load. Safe to share between threads.
class BusyReservation {
 public:
  BusyReservation(Demand demand, Span period, const Reservation& reservation);

  // Replays the history with and without runs of the query, spread over its period at that volume.
  // A volume that is low or unknown is tried as runs too far apart to meet.
  SlotTime charged_for(SlotTime slot_time, WallTime elapsed, std::span<const RunShape> shapes,
                       Volume volume) const;

 private:
  Demand demand_;
  Span period_;
  Reservation reservation_;
  SlotTime without_;
  mutable std::mutex mutex_;
  mutable std::map<std::array<double, 3>, SlotTime> tried_;
};

}  // namespace bqworth
