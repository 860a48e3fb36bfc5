#include "analysis/runs/more_runs.hpp"

#include <algorithm>
#include <cmath>

#include "core/first_where.hpp"
#include "stats/special.hpp"

namespace bqworth {
namespace {

constexpr std::size_t rough_draws = 2048;
constexpr double runs_for_a_band = 6;
// Multiples of the runs are tried in steps of a quarter, up to 1.25^24, about 200.
constexpr double multiple_step = 1.25;
constexpr int most_steps = 24;

void shrink(MeanEstimate& estimate, double multiple, double margin) {
  estimate.standard_error *= margin / std::sqrt(multiple);
  // Beyond this t is as good as normal, and one table serves.
  estimate.degrees_of_freedom =
      std::min(std::round((estimate.degrees_of_freedom + 1) * multiple) - 1, 60.0);
}

}  // namespace

MoreRuns more_runs(const std::vector<Sample>& samples,
                   const std::vector<std::optional<Money>>& costs, const SavingFrom& saving,
                   const Simulator& simulator) {
  const auto ordered = [&](MoreRuns::Prospect prospect, const auto& extra_runs) {
    MoreRuns result{prospect, 0, 0, Money(0)};
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const std::optional<Money>& cost = costs[i];
      const double extra = std::ceil(extra_runs(samples[i]));
      if (!cost || extra <= 0) continue;
      result.runs += static_cast<std::size_t>(extra);
      result.cost += *cost * extra;
      ++result.samples;
    }
    return result;
  };
  Simulator rough = simulator.with_at_most(rough_draws);
  if (!known(saving(samples, rough).low)) {
    return ordered(MoreRuns::Prospect::first_band, [](const Sample& sample) {
      return sample.slot_time_seen_once() ? runs_for_a_band - static_cast<double>(sample.runs) : 0;
    });
  }

  const double margin =
      1 + normal_quantile(0.8) / normal_quantile((1 + simulator.sampling().confidence) / 2);
  const auto settled_by = [&](double multiple) {
    std::vector<Sample> larger = samples;
    for (std::size_t i = 0; i < larger.size(); ++i) {
      const auto shrink_meter = [&](auto& meter) {
        for (MeanEstimate* each : {&meter.estimate, &meter.line.level, &meter.line.slope})
          shrink(*each, multiple, margin);
      };
      if (!costs[i]) continue;
      shrink_meter(larger[i].slot_time);
      shrink_meter(larger[i].billed);
    }
    const Band band = saving(larger, rough);
    return band.low > 0 || band.high <= 0;
  };
  if (!settled_by(std::pow(multiple_step, most_steps))) {
    return {settled_by(infinity) ? MoreRuns::Prospect::too_many : MoreRuns::Prospect::no_help};
  }
  const int settled = first_where(
      1, most_steps, [&](int steps) { return settled_by(std::pow(multiple_step, steps)); });
  return ordered(MoreRuns::Prospect::settles, [&](const Sample& sample) {
    return static_cast<double>(sample.runs) * (std::pow(multiple_step, settled) - 1);
  });
}

}  // namespace bqworth
