#include "input/model/sweep_option.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "input/toml/quantities.hpp"
#include "input/toml/spelling.hpp"

namespace bqworth {
namespace {

constexpr std::size_t usual_steps = 11;
constexpr double most_steps = 1000;

std::string unit_of(const Setting& value) {
  return spelling_of(value, "100..5000 / month", true).terms.back().unit;
}

// The unit with which the files give the key, for ends that are typed without one.
std::string unit_in_use(const std::string& key, const FiguresWith& figures_with) {
  for (const GivenFigure& figure : figures_with({})) {
    if (figure.path == key) return unit_of({Setting::Kind::value, key, figure.typed, {}, {}});
  }
  return key == "workload.queries" ? "/ month" : "";
}

SweepAxis axis_of(const Setting& option, const FiguresWith& figures_with,
                  std::vector<Override>& first_ends) {
  std::string_view text = option.text;
  const std::size_t equals = text.find('=');
  const std::size_t dots = text.find("..", equals);
  if (dots == std::string_view::npos)
    option.refuse("is not KEY=FROM..TO", "Write it like 'workload.queries=100..5000 / month'");
  SweepAxis axis{std::string(trimmed(text.substr(0, equals))), {}, {}, false, {}};
  const Origin origin{"--sweep " + axis.key};
  const auto setting = [&](std::string_view value) {
    return Setting{Setting::Kind::value, axis.key, std::string(trimmed(value)), origin, {}};
  };

  std::size_t steps = usual_steps;
  if (const std::size_t colon = text.find(':', dots); colon != std::string_view::npos) {
    const double count = exact_quantity(setting(text.substr(colon + 1)), measure::count()).count();
    if (count < 2 || count > most_steps || count != std::floor(count))
      option.refuse("has a wrong number of steps", "Give from 2 to 1,000");
    steps = static_cast<std::size_t>(count);
    text = text.substr(0, colon);
  }

  std::array ends{setting(text.substr(equals + 1, dots - equals - 1)),
                  setting(text.substr(dots + 2))};
  const std::string unit =
      unit_of(ends[1]).empty() ? unit_in_use(axis.key, figures_with) : unit_of(ends[1]);
  std::vector<double> values;
  for (Setting& end : ends) {
    if (unit_of(end).empty()) end.text.append(" ").append(unit);
    std::vector<GivenFigure> figures = figures_with({{axis.key, end}});
    std::erase_if(figures,
                  [&](const GivenFigure& figure) { return figure.origin.source != origin.source; });
    if (figures.empty())
      option.refuse("is not a quantity that the costs use",
                    "Sweep one of the keys that --details lists, or a price");
    if (!figures[0].distribution.is_exact() ||
        (!values.empty() && figures[0].dimension != axis.dimension)) {
      option.refuse("does not run between two plain values",
                    "Give both ends as single values of one kind");
    }
    axis.dimension = figures[0].dimension;
    for (const GivenFigure& figure : figures) add_once(axis.paths, figure.path);
    values.push_back(figures[0].distribution.mean());
  }
  first_ends.push_back({axis.key, ends[0]});
  axis.percent = unit.starts_with('%');
  axis.values = sweep_values(values[0], values[1], steps);
  return axis;
}

}  // namespace

SweepOptions read_sweeps(const std::vector<Setting>& options, const FiguresWith& figures_with,
                         std::size_t cases) {
  if (options.size() > 2) options[2].refuse("is a third key", "Sweep one or two");
  SweepOptions result;
  std::vector<SweepAxis>& axes = result.axes;
  for (const Setting& option : options) {
    axes.push_back(axis_of(option, figures_with, result.first_ends));
    cases *= axes.back().values.size();
  }
  if (axes.size() == 2 && axes[0].paths == axes[1].paths)
    options[1].refuse("repeats a key", "Sweep each key once");
  if (cases > most_sweep_cases && !options.empty()) {
    throw InputError(
        {"--sweep"},
        fmt::format("points, options and scenarios make {} cases", fmt::group_digits(cases)),
        fmt::format("Use fewer steps, for at most {}", fmt::group_digits(most_sweep_cases)));
  }
  return result;
}

}  // namespace bqworth
