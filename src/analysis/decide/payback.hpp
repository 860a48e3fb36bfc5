// When the running saving has first repaid the one-off cost, undiscounted and interpolated.
#pragma once

#include <vector>

#include "analysis/decide/timeline.hpp"

namespace bqworth {

// A one-off cost and the savings that repay it. Constants in place of draws give the expected time.
struct Repayment {
  Drawn<Money> debt;
  std::vector<Drawn<Money>> saving;  // by month
  std::vector<Formula> span;         // the part of each month inside the horizon
  std::vector<Formula> growth;       // each month's volume over the first's
  Drawn<Volume> first_volume;
};

// Both are infinite when the debt is not repaid inside the horizon.
struct Payback {
  Drawn<Period> time;
  Drawn<Queries> queries;
};

Payback payback_of(const Repayment& repayment);

}  // namespace bqworth
