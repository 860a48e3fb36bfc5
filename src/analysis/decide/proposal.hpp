// Works out every result of one option against the first.
#pragma once

#include "analysis/decide/decide.hpp"
#include "stats/estimates.hpp"

namespace bqworth {

// Sets the expected values of `proposal` now, and asks `estimates` for its bands and chances.
void weigh_proposal(Proposal& proposal, const Option& option, Workings& workings,
                    Simulator& simulator, Estimates& estimates);

// The same for its months.
void weigh_months(Proposal& proposal, const Option& option, Workings& workings,
                  Estimates& estimates);

}  // namespace bqworth
