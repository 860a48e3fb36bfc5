// What a commitment wins or loses over its term, if usage does not stay as it was.
#pragma once

#include <vector>

#include "analysis/plan/search.hpp"
#include "stats/assumption.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

struct CommitmentOutlook {
  Money obligation{unknown};        // for the whole term
  Estimate<Money> saving;           // over the term, against paying as you go
  double chance_of_loss = unknown;  // known when growth is a range
  // How far usage can fall, from the first day, before the commitment loses; 0 if it does now.
  double break_even_fall = unknown;
};

// Usage scales every second's slots alike, and the maximum is taken to follow it.
// `levels` are the reservation's seconds at each level, and `uncommitted` is the period's cost of
// the best way of paying without a commitment. `growth` is a year's.
CommitmentOutlook weigh_commitment(const PricedReservation& purchase,
                                   const std::vector<Second>& levels, Money uncommitted,
                                   Period period, const Assumption<Ratio>& growth,
                                   Simulator& simulator);

}  // namespace bqworth
