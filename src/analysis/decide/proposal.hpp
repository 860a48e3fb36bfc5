// Works out every result of one option against the first.
#pragma once

#include "analysis/decide/decide.hpp"
#include "stats/estimates.hpp"

namespace bqworth {

// Sets the expected values of `proposal` now, and asks `estimates` for its bands and chances.
void weigh_proposal(Proposal& proposal, const Option& option, CostFormulas& formulas,
                    Simulator& simulator, Estimates& estimates);

// Asks `estimates` for the proposal's saving in each month.
void weigh_months(Proposal& proposal, const Option& option, CostFormulas& formulas,
                  Estimates& estimates);

}  // namespace bqworth
