#include "stats/order.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>

#include "core/units.hpp"

namespace bqworth {

void sort_runs(std::span<double> runs) {
  boost::sort::pdqsort_branchless(runs.begin(), runs.end());
}

double percentile(std::span<const double> sorted_runs, double share) {
  if (sorted_runs.empty()) return unknown;
  const double position = share * static_cast<double>(sorted_runs.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  return std::lerp(sorted_runs[below], sorted_runs[std::min(below + 1, sorted_runs.size() - 1)],
                   position - static_cast<double>(below));
}

bool has_spike(std::span<const double> sorted_runs) {
  if (sorted_runs.size() < 4) return false;
  const double lower = percentile(sorted_runs, 0.25);
  const double upper = percentile(sorted_runs.first(sorted_runs.size() - 1), 0.75);
  // Tukey's far fence, three interquartile ranges out, on a log scale.
  const bool far_out = lower > 0 && sorted_runs.back() > upper * std::pow(upper / lower, 3);
  return far_out && sorted_runs.back() > 2.5 * percentile(sorted_runs, 0.5);
}

}  // namespace bqworth
