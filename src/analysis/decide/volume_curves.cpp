#include "analysis/decide/volume_curves.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/decide/decide.hpp"
#include "core/parallel.hpp"
#include "stats/estimates.hpp"

namespace bqworth {
namespace {

constexpr int volume_steps = 40;

double to_two_digits(double value) {
  const double unit = std::pow(10, std::floor(std::log10(value)) - 1);
  return std::round(value / unit) * unit;
}

// Round volumes that reach past all the `anchors`, and today's own.
void choose_volumes(VolumeCurves& curves, std::vector<double> anchors, Volume today) {
  anchors.push_back(today.count());
  std::erase_if(anchors, [](double volume) { return !(volume > 0 && volume < infinity); });
  if (anchors.empty()) return;
  const auto [low, high] = std::ranges::minmax(anchors);
  curves.by_factor = high > 10 * low;
  const double unit = std::pow(10, std::floor(std::log10(1.7 * high / volume_steps)));
  const double step = std::ceil(1.7 * high / volume_steps / unit) * unit;
  for (int i = 0; i <= volume_steps; ++i) {
    const double along = static_cast<double>(i) / volume_steps;
    const double volume =
        curves.by_factor ? to_two_digits(low / 4 * std::pow(16 * high / low, along)) : i * step;
    if (!curves.by_factor && volume > 2.5 * high) break;
    if (!(std::abs(volume - today.count()) < 1e-3 * volume)) curves.volumes.emplace_back(volume);
  }
  if (today > Volume(0)) curves.volumes.push_back(today);
  std::ranges::sort(curves.volumes);
}

void weigh_curve(VolumeCurves::Curve& curve, const std::vector<Volume>& volumes,
                 const DecisionInputs& inputs, Simulator& simulator) {
  CostFormulas formulas(inputs);
  const Option& option = inputs.model.options[curve.option];
  const CashFlow flow(formulas.lines_of(option), formulas.timeline);
  const Drawn<MoneyPerVolume> for_each = flow.cost_of_volume(formulas.timeline);
  const Drawn<Money> fixed = flow.cost_without_volume(formulas.timeline);
  const Saving saving = formulas.saving_of(option);
  Estimates estimates;
  curve.cost.resize(volumes.size());
  curve.saving.resize(volumes.size());
  for (std::size_t i = 0; i < volumes.size(); ++i) {
    estimates.want(curve.cost[i], volumes[i] * for_each + fixed);
    estimates.want(curve.saving[i], volumes[i] * saving.gain - saving.outlay);
  }
  estimates.settle(simulator);
}

}  // namespace

VolumeCurves volume_curves(const DecisionInputs& inputs, const ScenarioResult& result,
                           Simulator& simulator) {
  VolumeCurves curves;
  std::vector<std::size_t> options = result.leading;
  const Proposal& leader = *result.options[options.front()].proposal;
  choose_volumes(curves, {leader.break_even.per_month.value.count()},
                 inputs.evidence.volume_of(inputs.model).mean());
  if (curves.volumes.empty()) return curves;
  options.push_back(0);
  std::ranges::sort(options);
  for (const std::size_t option : options) curves.curves.push_back({option, {}, {}});
  Simulator lighter = simulator.with_at_most(Sampling().draws);
  for_each_index(options.size(), [&](std::size_t i) {
    weigh_curve(curves.curves[i], curves.volumes, inputs, lighter);
  });
  std::erase_if(curves.curves,
                [](const VolumeCurves::Curve& curve) { return !known(curve.cost.back().value); });
  if (curves.curves.size() < 2 || curves.curves.front().option != 0) curves.curves.clear();
  return curves;
}

}  // namespace bqworth
