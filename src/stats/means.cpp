#include "stats/means.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bqworth {
namespace {

double square(double value) { return value * value; }

double size_of(const auto& items) { return static_cast<double>(items.size()); }

// Summing differences from the first run keeps the mean of a constant sample exact.
double mean_of(std::span<const double> runs) {
  double offset = 0;
  for (const double run : runs) offset += run - runs.front();
  return runs.front() + offset / size_of(runs);
}

std::vector<double> pass_means(const RunsByPass& passes) {
  std::vector<double> means;
  for (const auto& runs : passes) means.push_back(mean_of(runs));
  return means;
}

bool is_constant(const RunsByPass& passes) {
  return std::ranges::all_of(passes, [&](const auto& runs) {
    return std::ranges::all_of(runs, [&](double run) { return run == passes[0][0]; });
  });
}

// Each run is load(pass) * (mean + a residual). The loads use up passes - 1 degrees of freedom,
// shared among the `sharing` variants from which they were estimated.
MeanEstimate residual_error(const RunsByPass& passes, double mean, const std::vector<double>& loads,
                            double sharing) {
  double runs = 0;
  double squares = 0;
  double leverage = 0;
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    runs += size_of(passes[pass]);
    if (loads[pass] == 0) continue;
    for (const double run : passes[pass]) squares += square(run / loads[pass] - mean);
    leverage += square(loads[pass] / size_of(passes)) / size_of(passes[pass]);
  }
  const double left = runs - 1 - (size_of(passes) - 1) / sharing;
  const double error = std::sqrt(squares / left * leverage);
  return {mean, error < 1e-12 * mean ? 0 : error, runs - 1};
}

}  // namespace

Distribution MeanEstimate::distribution() const {
  if (!known(mean)) return Distribution::exact(unknown);
  if (!known(standard_error)) return Distribution::single_run(mean);
  return Distribution::measured_mean(mean, standard_error / mean, degrees_of_freedom);
}

MeanEstimate pooled_mean(std::span<const double> runs) {
  if (runs.empty()) return {};
  const double mean = mean_of(runs);
  if (runs.size() == 1) return {mean, unknown, 0};
  double squares = 0;
  for (const double run : runs) squares += square(run - mean);
  return {mean, std::sqrt(squares / (size_of(runs) - 1) / size_of(runs)), size_of(runs) - 1};
}

std::vector<MeanEstimate> means_within_passes(const std::vector<RunsByPass>& variants) {
  if (variants.front().size() == 1) {
    std::vector<MeanEstimate> pooled;
    pooled.reserve(variants.size());
    for (const RunsByPass& passes : variants) pooled.push_back(pooled_mean(passes.front()));
    return pooled;
  }

  // A constant sample says nothing of how busy a pass was.
  const auto sharing = static_cast<double>(
      std::ranges::count_if(variants, [](const auto& passes) { return !is_constant(passes); }));
  std::vector<double> loads(variants.front().size());
  std::vector<MeanEstimate> estimates;
  for (const RunsByPass& passes : variants) {
    const std::vector<double> means = pass_means(passes);
    estimates.push_back({mean_of(means), 0, size_of(passes) - 1});
    if (is_constant(passes)) continue;
    for (std::size_t pass = 0; pass < loads.size(); ++pass) {
      loads[pass] += means[pass] / estimates.back().mean / sharing;
    }
  }

  // With one variant that varies, all of its scatter is its own.
  if (sharing < 2) std::ranges::fill(loads, 1);
  for (std::size_t i = 0; i < variants.size(); ++i) {
    if (is_constant(variants[i])) continue;
    estimates[i] =
        residual_error(variants[i], estimates[i].mean, loads, sharing < 2 ? infinity : sharing);
  }
  return estimates;
}

MeanEstimate total_of(std::span<const WeightedMean> terms) {
  double mean = 0;
  double variance = 0;
  double satterthwaite = 0;
  for (const auto& [weight, estimate] : terms) {
    const double part = square(weight * estimate.standard_error);
    mean += weight * estimate.mean;
    variance += part;
    if (part > 0) satterthwaite += square(part) / estimate.degrees_of_freedom;
  }
  return {mean, std::sqrt(variance), variance > 0 ? square(variance) / satterthwaite : 0};
}

}  // namespace bqworth
