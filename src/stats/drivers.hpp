// How much of a result's variance each uncertain input accounts for.
#pragma once

#include <string>
#include <vector>

#include "stats/simulator.hpp"

namespace bqworth {

struct Driver {
  std::string stream;
  double share = 0;  // of the sum of all inputs' main effects
  // The expected result with this input at the low and at the high end of its band.
  double at_low = unknown;
  double at_high = unknown;
};

// Largest first; none for a result without a band. An input's main effect is the variance of the
// result's expectation given that input. It is integrated, not sampled, so heavy tails add no
// noise.
std::vector<Driver> drivers_of(Formula result, double confidence);

}  // namespace bqworth
