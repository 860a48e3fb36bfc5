// A decision across the values of one or two swept keys.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/decide/decide_report.hpp"

namespace bqworth {
namespace {

std::string axis_value(const SweepAxis& axis, double value, const ScenarioView& view) {
  return value_in_words(value, axis.dimension, view.money, axis.percent);
}

void add_line_sweep(Table& table, const ScenarioView& view, const SweepAxis& axis) {
  const auto& options = view.result.options;
  const bool several = options.size() > 2;
  table.columns = {{view.words(axis.paths.front()), Table::right},
                   {"Best"},
                   {options[0].name + ", first month", Table::right},
                   {(several ? "best other" : options[1].name) + ", first month", Table::right},
                   {"Its net saving", Table::right}};
  for (const SweepPoint& point : view.result.sweep) {
    const SweepPoint::Costs& leader = point.options[point.leader];
    table.rows.push_back({axis_value(axis, point.values[0], view), view.best_at(point),
                          view.money(point.options[0].monthly_cost.value),
                          view.money(leader.monthly_cost.value),
                          banded(leader.net_present_value, view.money)});
  }
}

// One row for each value of the first key, with the stretches of the second that each option wins.
void add_grid_sweep(Table& table, const ScenarioView& view, const SweepAxis& down,
                    const SweepAxis& across) {
  table.columns = {{view.words(down.paths.front()), Table::right},
                   {"Best, by " + view.words(across.paths.front())}};
  const std::size_t width = across.values.size();
  for (std::size_t row = 0; row < down.values.size(); ++row) {
    const auto points = std::span(view.result.sweep).subspan(row * width, width);
    std::vector<std::string> stretches;
    for (std::size_t first = 0, last = 0; first < width; first = ++last) {
      while (last + 1 < width && view.best_at(points[last + 1]) == view.best_at(points[first]))
        ++last;
      const std::string from = axis_value(across, across.values[first], view);
      stretches.push_back(fmt::format(
          "{} at {}", view.best_at(points[first]),
          first == last ? from : span_of(from, axis_value(across, across.values[last], view))));
    }
    table.rows.push_back(
        {axis_value(down, down.values[row], view), fmt::format("{}", fmt::join(stretches, "; "))});
  }
}

}  // namespace

Table sweep_table(const ScenarioView& view) {
  const std::vector<SweepAxis>& axes = view.whole.axes;
  Table table{fmt::format("Sweep, {}", view.scenario.name), {}, {}};
  if (axes.size() == 1) add_line_sweep(table, view, axes[0]);
  if (axes.size() == 2) add_grid_sweep(table, view, axes[0], axes[1]);
  return table;
}

}  // namespace bqworth
