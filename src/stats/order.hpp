// What the order of a sample's runs shows: percentiles and spikes.
#pragma once

#include <span>

namespace bqworth {

// None may be unknown.
void sort_runs(std::span<double> runs);

// Interpolates between neighbouring runs, as spreadsheets and NumPy do. Unknown without runs.
double percentile(std::span<const double> sorted_runs, double share);

// Whether the largest run is over 2.5 times the median and far outside the scatter of the rest.
// Such runs are rare, so a small sample's mean depends on whether it caught one.
bool has_spike(std::span<const double> sorted_runs);

}  // namespace bqworth
