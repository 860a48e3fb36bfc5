// Whether one set of runs tends to lie above another, by ranks alone.
#pragma once

#include <span>
#include <vector>

namespace bqworth {

struct Stratum {
  std::vector<double> first;
  std::vector<double> second;
};

// The two-sided p-value of the Mann-Whitney test, or with several strata of van Elteren's. It is
// exact for one stratum of at most 50 runs without ties; otherwise it is the normal approximation
// with the correction for ties. Unknown when no stratum has both sets.
double rank_test(std::span<const Stratum> strata);

}  // namespace bqworth
