// One line of a bill, as expected figures.
#pragma once

#include <string>
#include <vector>

#include "pricing/rates.hpp"

namespace bqworth {

struct BilledLine {
  std::string label;
  BillingUnit unit = BillingUnit::amount;
  Ratio quantity{unknown};
  Money price{unknown};  // for one unit

  Money cost() const { return quantity == Ratio(0) ? Money(0) : price * quantity.count(); }
};

using BilledLines = std::vector<BilledLine>;

// The sum of one or more charges in one unit, with every input at its mean.
BilledLine line_of(std::string label, const std::vector<Charge>& charges);

}  // namespace bqworth
