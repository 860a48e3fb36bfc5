// The autoscaler's rules, from Google's page "Understand slots": steps, the hold and the backlog.
#pragma once

#include <algorithm>

#include "pricing/capacity/autoscaler.hpp"

namespace bqworth {

inline constexpr Second hold_seconds = 60;

// Seconds in which the autoscaler does the same thing.
struct Stretch {
  Span span;
  SlotMicros arriving = 0;  // in each second
  SlotMicros served = 0;    // in each second
  SlotMicros backlog = 0;   // before the first second
  int needed = 0;           // `served`, rounded up to a step: the level under fluid scaling
  int held = 0;             // the level under the hold
  bool raised = false;      // its first second starts a hold

  // The slots charged above the standing ones.
  int autoscaled(const Reservation& reservation) const {
    return std::max((reservation.fluid_scaling ? needed : held) - standing_slots(reservation), 0);
  }
};

// Replays a reservation of `capacity` slots without a baseline, until its level is back at zero.
// With a baseline the level is the larger of the two, as only a rise above the baseline can hold
// slots above it. So one replay serves every baseline.
template <class Visit>
void for_each_stretch(const Demand& demand, int capacity, Visit visit) {
  if (demand.steps.empty()) return;
  constexpr SlotMicros step = Reservation::step * one_slot;
  const SlotMicros most = capacity * one_slot;
  Second now = demand.steps.front().start;
  Second hold_ends = now;
  SlotMicros backlog = 0;
  int level = 0;

  const auto serve = [&](Second seconds, SlotMicros arriving, SlotMicros served) {
    const int needed = static_cast<int>((served + step - 1) / step) * Reservation::step;
    const bool raised = needed > level;
    if (raised) hold_ends = now + hold_seconds;
    for (const Second end = now + seconds; now < end;) {
      const bool holding = needed < level && now < hold_ends;
      if (!holding) level = needed;
      const Second until = holding ? std::min(end, hold_ends) : end;
      visit(Stretch{{now, until}, arriving, served, backlog, needed, level, raised});
      backlog += (until - now) * (arriving - served);
      now = until;
    }
  };

  for (std::size_t i = 0; i < demand.steps.size(); ++i) {
    const SlotMicros arriving = demand.steps[i].each;
    const bool last = i + 1 == demand.steps.size();
    Second left = last ? backlog / most + 1 + hold_seconds : demand.steps[i + 1].start - now;
    while (left > 0) {
      const bool draining = backlog > 0 && arriving < most && left > 1;
      const Second seconds =
          draining ? std::clamp(backlog / (most - arriving), Second{1}, left) : left;
      serve(seconds, arriving, std::min(most, arriving + backlog));
      left -= seconds;
    }
  }
}

}  // namespace bqworth
