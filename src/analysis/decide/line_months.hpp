// An option's cost lines through the horizon, as figures from which a spreadsheet can rebuild it.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/decide/cost_formulas.hpp"
#include "pricing/billed_line.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

struct LineMonths {
  enum class Timing : std::uint8_t { from_first_month, later, once };

  Timing timing = Timing::from_first_month;
  BilledLine line;                // the first month's; a later line's is for a whole month
  std::vector<double> multiples;  // how many times that cost falls due in each month
  Period due{0};                  // for a one-off cost: when it is expected,
  double discount = 1;            // and what it is worth today
};

struct OptionMonths {
  std::vector<LineMonths> lines;
  std::vector<double> discounts;  // for the end of each month
};

OptionMonths months_of(const DecisionInputs& inputs, const Option& option, Simulator& simulator);

}  // namespace bqworth
