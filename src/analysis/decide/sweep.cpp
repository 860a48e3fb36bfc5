#include "analysis/decide/sweep.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "stats/estimates.hpp"

namespace bqworth {
namespace {

void weigh_point(SweepPoint& point, const DecisionInputs& inputs, const Pins& pins,
                 Simulator& simulator) {
  CostFormulas formulas(inputs, pins);
  Estimates estimates;
  point.options.resize(inputs.model.options.size());
  for (std::size_t i = 0; i < point.options.size(); ++i) {
    const Option& option = inputs.model.options[i];
    point.options[i].unsafe =
        option.unsafe(formulas.graph) || inputs.evidence.other_rows.contains(option.name);
    estimates.want(point.options[i].monthly_cost, formulas.monthly_cost(formulas.lines_of(option)));
    estimates.want(point.options[i].net_present_value,
                   i == 0 ? Drawn<Money>(0) : formulas.saving_of(option).net_present_value);
  }
  estimates.settle(simulator);
  std::vector<Money> values;
  values.reserve(point.options.size());
  for (const auto& costs : point.options) values.push_back(costs.net_present_value.value);
  point.best = inputs.best_of(values);
  for (std::size_t i = 2; i < values.size(); ++i) {
    const Money held = values[point.leader];
    if (values[i] > held || (known(values[i]) && !known(held))) point.leader = i;
  }
}

}  // namespace

bool spaced_by_factor(double from, double to) {
  return std::min(from, to) > 0 && std::max(from, to) >= 20 * std::min(from, to);
}

std::vector<double> sweep_values(double from, double to, std::size_t steps) {
  const bool by_factor = spaced_by_factor(from, to);
  std::vector<double> values(steps, to);
  for (std::size_t i = 0; i + 1 < steps; ++i) {
    const auto done = static_cast<double>(i);
    const auto all = static_cast<double>(steps - 1);
    values[i] =
        by_factor ? from * std::pow(to / from, done / all) : from + (to - from) * done / all;
  }
  return values;
}

std::size_t sweep_draws(std::size_t cases) {
  return std::max<std::size_t>(20'000'000 / cases, 1000);
}

std::vector<SweepPoint> sweep(const DecisionInputs& inputs, const std::vector<SweepAxis>& axes,
                              Simulator& simulator) {
  std::size_t count = 1;
  for (const SweepAxis& axis : axes) count *= axis.values.size();
  std::vector<SweepPoint> points(count);
  for_each_index(count, [&](std::size_t index) {
    Pins pins;
    std::size_t stride = count;
    for (const SweepAxis& axis : axes) {
      stride /= axis.values.size();
      const double value =
          points[index].values.emplace_back(axis.values[index / stride % axis.values.size()]);
      for (const std::string& path : axis.paths) pins[path] = value;
    }
    weigh_point(points[index], inputs, pins, simulator);
  });
  return points;
}

}  // namespace bqworth
