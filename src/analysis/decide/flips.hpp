// The values of a volume, interval, price or one-off cost at which another option becomes best.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/decide/cost_formulas.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

struct Flip {
  struct Change {
    double at;          // in base units
    std::size_t above;  // the best option from there on
  };

  std::string path;
  Dimension dimension;
  double now = unknown;
  double least_plausible = 0;   // a change below this value is of no practical interest
  std::size_t lowest = 0;       // the best option at the lowest values
  bool partial = false;         // an option was left out, as its cost is not known
  std::vector<Change> changes;  // ascending; none if the verdict holds at any value
};

// Compares the expected costs of the options that have one. A price that is not known has a flip
// too.
std::vector<Flip> flips_of(const DecisionInputs& inputs, const PricesUsed& prices_used,
                           Simulator& simulator);

}  // namespace bqworth
