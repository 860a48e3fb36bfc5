// How much of a change in a sum of costs could be chance.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "analysis/diff/items.hpp"

namespace bqworth {

// The scatter of one run's slot time, taken from how all the items changed. With too few items it
// is assumed to be that of the real runs which docs/diff.md describes.
struct Spread {
  static constexpr std::size_t fewest_items = 5;

  double per_run = 0.4;              // a standard deviation of the logarithm
  double degrees_of_freedom = 3694;  // the items, or the pairs of real runs, that it rests on
  bool assumed = true;
};

// About no change, so that a shift which all items share widens it. Items far outside it are
// taken to have changed, and are left out.
Spread spread_of(const std::vector<MatchedItem>& items);

// The sum of one side's costs, each in proportion to its runs' mean on one meter.
class NoisySum {
 public:
  NoisySum(bool by_bytes, Spread spread) : by_bytes_(by_bytes), spread_(spread) {}

  void add(const Side& side, double cost);
  MeanEstimate estimate() const;
  // On billed bytes, the sum in the cheapest and in the dearest run of all the items.
  std::pair<double, double> range() const;
  bool rests_on_spread() const { return single_variance_ != 0; }

 private:
  bool by_bytes_;
  Spread spread_;
  std::vector<WeightedMean> repeated_;
  std::map<std::uint32_t, double> by_pass_;  // what each pass's runs add to the sum's error
  // How far each run is from the mean, by its pass and its place among an item's runs in that pass.
  std::map<std::pair<std::uint32_t, std::size_t>, double> by_run_;
  double single_sum_ = 0;
  double single_variance_ = 0;
};

// Of the meter's mean, as a share of it.
MeanEstimate relative_error(const Sample& sample, bool by_bytes, Spread spread);

// Two sums in every draw. One draw moves them apart.
struct DrawnSums {
  Formula before;
  Formula after;
};
// So that their difference has its whole standard error, on its degrees of freedom.
DrawnSums drawn_for_difference(const MeanEstimate& before, const MeanEstimate& after, Graph& graph);
// So that their ratio has.
DrawnSums drawn_for_ratio(const MeanEstimate& before, const MeanEstimate& after, Graph& graph);

}  // namespace bqworth
