// A decision across the months of its horizon, and across the values of a sweep.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/decide/decide_report.hpp"
#include "report/decide/keys_text.hpp"

namespace bqworth {
namespace {

std::string axis_value(const SweepAxis& axis, double value, const Decided& decided) {
  return value_in_words(value, axis.dimension, decided.setup.scenario.currency, axis.percent);
}

// The proposal that does best at the point; the first if none is known.
std::size_t leading_at(const SweepPoint& point) {
  std::size_t leader = 1;
  for (std::size_t i = 2; i < point.options.size(); ++i) {
    const Money held = point.options[leader].net_present_value.value;
    const Money value = point.options[i].net_present_value.value;
    if (value > held || (known(value) && !known(held))) leader = i;
  }
  return leader;
}

void add_line_sweep(Table& table, const Decided& decided, const SweepAxis& axis) {
  const MoneyText money{decided.setup.scenario.currency};
  const auto& options = decided.result.options;
  const bool several = options.size() > 2;
  table.columns = {{key_in_words(axis.key), Table::right},
                   {"Best"},
                   {options[0].name + ", first month", Table::right},
                   {(several ? "best other" : options[1].name) + ", first month", Table::right},
                   {"Its net saving", Table::right}};
  for (const SweepPoint& point : decided.result.sweep) {
    const SweepPoint::Costs& leader = point.options[leading_at(point)];
    table.rows.push_back({axis_value(axis, point.values[0], decided), best_at(point, decided),
                          money(point.options[0].monthly_cost.value),
                          money(leader.monthly_cost.value),
                          banded(leader.net_present_value, money)});
  }
}

// One row for each value of the first key, with the stretches of the second that each option wins.
void add_grid_sweep(Table& table, const Decided& decided, const SweepAxis& down,
                    const SweepAxis& across) {
  table.columns = {{key_in_words(down.key), Table::right},
                   {"Best, by " + key_in_words(across.key)}};
  const std::size_t width = across.values.size();
  for (std::size_t row = 0; row < down.values.size(); ++row) {
    const auto points = std::span(decided.result.sweep).subspan(row * width, width);
    std::vector<std::string> stretches;
    for (std::size_t first = 0, last = 0; first < width; first = ++last) {
      while (last + 1 < width &&
             best_at(points[last + 1], decided) == best_at(points[first], decided))
        ++last;
      const std::string from = axis_value(across, across.values[first], decided);
      stretches.push_back(fmt::format(
          "{} at {}", best_at(points[first], decided),
          first == last ? from : span_of(from, axis_value(across, across.values[last], decided))));
    }
    table.rows.push_back({axis_value(down, down.values[row], decided),
                          fmt::format("{}", fmt::join(stretches, "; "))});
  }
}

}  // namespace

std::string best_at(const SweepPoint& point, const Decided& decided) {
  if (!point.best) return "unknown";
  return decided.result.options[*point.best].name +
         (point.options[*point.best].unsafe ? " (not safe)" : "");
}

Table sweep_table(const Decided& decided, const std::vector<SweepAxis>& axes) {
  Table table{fmt::format("Sweep, {}", decided.setup.scenario.name), {}, {}};
  if (axes.size() == 1) add_line_sweep(table, decided, axes[0]);
  if (axes.size() == 2) add_grid_sweep(table, decided, axes[0], axes[1]);
  return table;
}

Table cash_flow_table(const Decided& decided) {
  const MoneyText money{decided.setup.scenario.currency};
  Table table{
      fmt::format("Saving month by month, undiscounted, {}", decided.setup.scenario.name),
      {{"Option"}, {"Month", Table::right}, {"Saving", Table::right}, {"So far", Table::right}},
      {}};
  for (const OptionResult& option : decided.result.options) {
    if (!decided.cash_flow || !option.proposal || !known(option.proposal->net_present_value.value))
      continue;
    int month = 0;
    for (const auto& [saving, so_far] : option.proposal->months) {
      ++month;
      table.rows.push_back({month == 1 ? option.name : "", std::to_string(month), money(saving),
                            banded(so_far, money)});
    }
  }
  return table;
}

}  // namespace bqworth
