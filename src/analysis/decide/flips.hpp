// The values of a volume, interval, price or one-off cost at which another option becomes best.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/decide/workings.hpp"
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
  std::size_t lowest = 0;       // the best option at the lowest values
  bool partial = false;         // an option was left out, as its cost is not known
  std::vector<Change> changes;  // ascending; none if the verdict holds at any value
};

// On expected costs, among the options that have one. A value that is not known has its flip too.
std::vector<Flip> flips_of(const Setup& setup, const PricesUsed& prices_used, Simulator& simulator);

}  // namespace bqworth
