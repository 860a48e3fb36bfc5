// How well a few noisy runs pin down a mean.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "stats/distribution.hpp"

namespace bqworth {

struct MeanEstimate {
  double mean = unknown;
  double standard_error = unknown;  // unknown from one run
  double degrees_of_freedom = 0;

  Distribution distribution() const;
};

MeanEstimate pooled_mean(std::span<const double> runs);

// One variant's runs, pass by pass. No pass is empty.
using RunsByPass = std::vector<std::vector<double>>;

// For variants that all ran in the same passes. A busy pass slows every variant
// alike, so each mean weights the passes equally, and its error leaves out what they share.
std::vector<MeanEstimate> means_within_passes(const std::vector<RunsByPass>& variants);

struct WeightedMean {
  double weight = 1;
  MeanEstimate estimate;
};

// The sum of independent means, on Welch-Satterthwaite degrees of freedom.
MeanEstimate total_of(std::span<const WeightedMean> terms);

}  // namespace bqworth
