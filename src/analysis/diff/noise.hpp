// How much of a change in a sum of costs could be chance.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "analysis/diff/items.hpp"

namespace bqworth {

// The scatter of one run's slot time, taken from how all the items changed.
struct Spread {
  static constexpr std::size_t fewest_items = 5;

  double per_run = unknown;  // a standard deviation of the logarithm
  std::size_t items = 0;     // that it rests on
};

// About no change, so that a shift which all items share widens it. Items far outside it are
// taken to have changed, and are left out.
Spread spread_of(const std::vector<MatchedItem>& items);

// The sum of one side's costs, each in proportion to its runs' mean on one meter.
class NoisySum {
 public:
  NoisySum(const JobTable& jobs, const std::vector<std::uint32_t>& passes, bool by_bytes,
           Spread spread)
      : jobs_(jobs), passes_(passes), by_bytes_(by_bytes), spread_(spread) {}

  void add(const Side& side, double cost);
  // Its error is unknown if it rests on a single run and there is no spread.
  MeanEstimate estimate() const;
  bool rests_on_spread() const { return single_variance_ != 0; }

 private:
  const JobTable& jobs_;
  const std::vector<std::uint32_t>& passes_;
  bool by_bytes_;
  Spread spread_;
  std::vector<WeightedMean> repeated_;
  std::map<std::uint32_t, double> by_pass_;  // what each pass's runs add to the sum's error
  double single_sum_ = 0;
  double single_variance_ = 0;
};

// Of the meter's mean, as a share of it.
MeanEstimate relative_error(const Sample& sample, bool by_bytes, Spread spread);

// Two sums in every draw. One draw moves them apart, on the degrees of freedom of their difference.
struct DrawnSums {
  Formula before;
  Formula after;
};
DrawnSums drawn_apart(const MeanEstimate& before, const MeanEstimate& after, Graph& graph);

}  // namespace bqworth
