// Works out every result of one option against the first.
#pragma once

#include <vector>

#include "analysis/decide/decide.hpp"
#include "stats/estimates.hpp"

namespace bqworth {

struct Rivals {
  std::vector<CostLine> base;
  std::vector<CostLine> option;
  const Cycle* cycle = nullptr;  // of the option's first refresh, else the base's
};

// Sets the expected values of `proposal` now, and asks `estimates` for its bands and chances.
void weigh_proposal(Proposal& proposal, Rivals rivals, const Timeline& timeline, Graph& graph,
                    Simulator& simulator, Estimates& estimates);

}  // namespace bqworth
