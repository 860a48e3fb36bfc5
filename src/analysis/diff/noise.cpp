#include "analysis/diff/noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace bqworth {
namespace {

constexpr double median_of_normal_size = 0.6745;
constexpr double farthest_kept = 4;  // standard deviations
// Passes are taken to have moved all items together when they scatter this much more than their
// items' own variances explain. By chance that happens 8% of the time at two passes, and 1% at six.
constexpr double shared_variance = 3;

const MeanEstimate& meter_of(const Sample& sample, bool by_bytes) {
  return by_bytes ? sample.billed.estimate : sample.slot_time.estimate;
}

}  // namespace

Spread spread_of(const std::vector<MatchedItem>& items) {
  std::vector<double> sizes;
  for (const MatchedItem& item : items) {
    const MeterSummary<SlotTime>& before = item.before.sample.slot_time;
    const MeterSummary<SlotTime>& after = item.after.sample.slot_time;
    if (item.name.empty() || item.before.build != item.after.build ||
        !(before.estimate.mean > 0 && after.estimate.mean > 0))
      continue;
    sizes.push_back(
        std::abs(std::log(after.estimate.mean / before.estimate.mean)) /
        std::sqrt(1 / static_cast<double>(before.runs) + 1 / static_cast<double>(after.runs)));
  }
  if (sizes.size() < Spread::fewest_items) return {};
  std::ranges::sort(sizes);
  const double rough = sizes[sizes.size() / 2] / median_of_normal_size;
  std::erase_if(sizes, [&](double size) { return size > farthest_kept * rough; });
  double squares = 0;
  for (const double size : sizes) squares += size * size;
  const auto count = static_cast<double>(sizes.size());
  return {std::sqrt(squares / count), count, false};
}

MeanEstimate relative_error(const Sample& sample, bool by_bytes, Spread spread) {
  const MeanEstimate& meter = meter_of(sample, by_bytes);
  if (meter.mean == 0) return {1, 0, 0};
  if (known(meter.standard_error))
    return {1, meter.standard_error / meter.mean, meter.degrees_of_freedom};
  return {1, spread.per_run, spread.degrees_of_freedom};
}

void NoisySum::add(const Side& side, double cost) {
  if (cost == 0) return;
  const MeanEstimate& meter = meter_of(side.sample, by_bytes_);
  const MeanEstimate relative = relative_error(side.sample, by_bytes_, spread_);
  if (!known(meter.standard_error)) {
    single_sum_ += cost;
    single_variance_ += std::pow(cost * relative.standard_error, 2);
    return;
  }
  repeated_.push_back({cost, relative});
  if (relative.standard_error == 0) return;
  const auto runs =
      static_cast<double>(by_bytes_ ? side.sample.billed.runs : side.sample.slot_time.runs);
  std::map<std::uint32_t, std::size_t> places;
  for (const ItemRun& run : side.runs) {
    const double used = by_bytes_ ? run.billed.count() : run.slot_time.count();
    if (!known(used)) continue;
    const double deviation = cost * (used / meter.mean - 1);
    by_pass_[run.pass] += deviation / runs;
    if (by_bytes_ && side.runs.size() <= most_benchmark_runs)
      by_run_[{run.pass, places[run.pass]++}] += deviation;
  }
}

std::pair<double, double> NoisySum::range() const {
  const double mean = estimate().mean;
  std::pair range(mean, mean);
  for (const auto& [run, deviation] : by_run_)
    range = {std::min(range.first, mean + deviation), std::max(range.second, mean + deviation)};
  return range;
}

MeanEstimate NoisySum::estimate() const {
  MeanEstimate repeated = total_of(repeated_);
  if (const auto passes = static_cast<double>(by_pass_.size()); passes > 1) {
    double squares = 0;
    for (const auto& [pass, error] : by_pass_) squares += error * error;
    const double variance = squares * passes / (passes - 1);
    if (variance > shared_variance * std::pow(repeated.standard_error, 2))
      repeated = {repeated.mean, std::sqrt(variance), passes - 1};
  }
  const MeanEstimate single{single_sum_, std::sqrt(single_variance_), spread_.degrees_of_freedom};
  return total_of(std::array<WeightedMean, 2>{{{1, repeated}, {1, single}}});
}

DrawnSums drawn_for_difference(const MeanEstimate& before, const MeanEstimate& after,
                               Graph& graph) {
  const MeanEstimate change = total_of(std::array<WeightedMean, 2>{{{-1, before}, {1, after}}});
  // Each takes its share of the variance, so that their difference has the whole standard error.
  const auto factor = [&](const MeanEstimate& sum) -> Formula {
    if (sum.standard_error == 0) return 1;
    const double error = std::pow(sum.standard_error, 2) / change.standard_error / sum.mean;
    return graph.input("runs", MeanEstimate{1, error, change.degrees_of_freedom}.distribution());
  };
  return {before.mean / factor(before), after.mean * factor(after)};
}

DrawnSums drawn_for_ratio(const MeanEstimate& before, const MeanEstimate& after, Graph& graph) {
  const auto relative = [](const MeanEstimate& sum) {
    return MeanEstimate{1, sum.mean == 0 ? 0 : sum.standard_error / sum.mean,
                        sum.degrees_of_freedom};
  };
  const DrawnSums factors = drawn_for_difference(relative(before), relative(after), graph);
  return {factors.before * before.mean, factors.after * after.mean};
}

}  // namespace bqworth
