// What one reservation would cost at other baselines.
#pragma once

#include <vector>

#include "analysis/history/history.hpp"
#include "analysis/plan/search.hpp"

namespace bqworth {

// One line from no baseline upwards, and with `commitments` one more for each term.
std::vector<std::vector<PricedReservation>> costs_by_baseline(const History& history,
                                                              const PricedReservation& like,
                                                              bool commitments);

}  // namespace bqworth
