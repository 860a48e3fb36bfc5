// A decision in charts: against the volume, through time, and by what drives it.
#include <fmt/core.h>

#include <algorithm>

#include "report/decide/decide_report.hpp"

namespace bqworth {
namespace {

Curves::Point point_of(double x, const Estimate<Money>& estimate) {
  return {x, estimate.value.count(), estimate.low.count(), estimate.high.count()};
}

std::string over_horizon(const ScenarioView& view) {
  const Model& model = view.whole.model;
  return fmt::format("over {}{}", shown(model.horizon.mean()),
                     model.discount_rate.mean() != Ratio(0) ? ", in today's money" : "");
}

Curves::Stop stop_at(const ScenarioView& view, std::size_t index) {
  const VolumeCurves& curves = view.result.by_volume;
  const Volume volume = curves.volumes[index];
  Curves::Stop stop{
      volume.count(), fmt::format("At exactly {} a month,", shown(volume * unit::month)), "", {}};
  const VolumeCurves::Curve* best = &curves.curves[1];
  for (const VolumeCurves::Curve& curve : curves.curves) {
    stop.figures.push_back(in_words(banded(curve.cost[index], view.money)));
    if (curve.option != 0 && curve.saving[index].value > best->saving[index].value) best = &curve;
  }
  const Estimate<Money>& saving = best->saving[index];
  const OptionResult& option = view.result.options[best->option];
  stop.verdict =
      fmt::format("{} {} {} {}.", view.name_with_warning(best->option, option.unsafe),
                  saving.value > Money(0) ? "saves" : "adds",
                  in_words(gain_or_loss(saving, view.money, "adding")), over_horizon(view));
  return stop;
}

Chart volume_chart(const ScenarioView& view, const OptionResult& leader, const Proposal& proposal) {
  const VolumeCurves& by_volume = view.result.by_volume;
  Curves curves{{"Queries in the first month", figure},
                money_axis("Cost " + over_horizon(view), view.money),
                {}};
  for (const VolumeCurves::Curve& curve : by_volume.curves) {
    Curves::Series& series =
        curves.series.emplace_back(Curves::Series{view.name(curve.option), {}});
    for (std::size_t i = 0; i < curve.cost.size(); ++i)
      series.points.push_back(point_of(by_volume.volumes[i].count(), curve.cost[i]));
  }
  if (by_volume.by_factor) {
    curves.x.scale = Axis::Scale::logarithmic;
    const auto costs = [](const VolumeCurves::Curve& curve) {
      return curve.cost.front().value > Money(0);
    };
    if (std::ranges::all_of(by_volume.curves, costs)) curves.y.scale = Axis::Scale::logarithmic;
  }
  const BreakEven& even = proposal.break_even;
  const bool crosses = even.pays == Pays::above || even.pays == Pays::below;
  if (crosses) {
    curves.markers.push_back({even.per_month.value.count(),
                              "break-even " + figure(even.per_month.value.count()),
                              even.per_month.low.count(), even.per_month.high.count()});
  }
  const Volume today = view.volume().mean();
  if (known(today)) curves.markers.push_back({today.count(), "you run " + figure(today.count())});
  for (std::size_t i = 0; i < by_volume.volumes.size(); ++i) {
    curves.stops.push_back(stop_at(view, i));
    if (by_volume.volumes[i] <= (known(today) ? today : even.per_month.value))
      curves.first_stop = i;
  }
  return {"Cost against volume, " + view.scenario.name,
          fmt::format("Lower is cheaper; one-off costs are included. Shading shows the bands{}.{}",
                      crosses && curves.series.size() > 2
                          ? ", and the break-even is that of " + leader.name
                          : "",
                      by_volume.by_factor ? " The scale is logarithmic." : ""),
          std::move(curves)};
}

Chart fan_chart(const ScenarioView& view, const OptionResult& leader, const Proposal& proposal) {
  Curves::Series series{leader.name, {point_of(0, proposal.saving_at_start)}};
  for (const MonthResult& month : proposal.months)
    series.points.push_back(point_of(static_cast<double>(series.points.size()), month.so_far));
  Curves curves{{"Months", figure}, money_axis("Saving so far", view.money), {std::move(series)}};
  if (proposal.payback.value > Period(0) && !proposal.once_deferred)
    curves.markers.push_back(
        {proposal.payback.value.count(), "repaid in " + shown(proposal.payback.value)});
  return {fmt::format("Cumulative saving of {}, {}", leader.name, view.scenario.name),
          "Undiscounted, less one-off costs. The fan is the band.", std::move(curves)};
}

Chart tornado_chart(const ScenarioView& view, const OptionResult& leader,
                    const Proposal& proposal) {
  constexpr std::size_t most_bars = 8;
  const Money expected = proposal.net_present_value.value;
  std::vector<Driver> drivers = proposal.drivers;
  drivers.resize(std::min(drivers.size(), most_bars));
  std::ranges::stable_sort(
      drivers, {}, [](const Driver& each) { return -std::abs(each.at_high - each.at_low); });
  const auto swing = [](const Driver& each) { return std::abs(each.at_high - each.at_low); };
  const double widest = swing(drivers.front());
  std::erase_if(drivers, [&](const Driver& each) { return swing(each) < widest / 200; });
  Bars bars{money_axis("Net saving " + over_horizon(view), view.money),
            {"if it is low", "if it is high"},
            {},
            Marker{expected.count(), "expected " + view.money(expected)}};
  for (const auto& [stream, share, at_low, at_high] : drivers) {
    bars.bars.push_back(
        {view.words(stream),
         fmt::format("{} to {}", view.money(Money(at_low)), view.money(Money(at_high))),
         {{expected.count(), at_low, 0}, {expected.count(), at_high, 1}}});
  }
  return {fmt::format("What drives the saving of {}, {}", leader.name, view.scenario.name),
          "Each input at the ends of its band, with the others as they are.", std::move(bars),
          Chart::Medium::page_and_details};
}

// Ticks fall on round numbers of the unit in which the largest value is written.
Axis sweep_axis(const ScenarioView& view, const SweepAxis& sweep) {
  const std::vector<double>& values = sweep.values;
  const double most = std::ranges::max(values);
  Axis axis{view.words(sweep.paths.front()), [money = view.money, sweep](double value) {
              return value_in_words(value, sweep.dimension, money, sweep.percent);
            }};
  if (sweep.dimension == Volume::dimension) axis = {"Queries in the first month", figure};
  if (sweep.dimension == Money::dimension) axis = money_axis(axis.title, view.money);
  if (sweep.dimension == Bytes::dimension)
    axis.unit = std::pow(1024, std::max(std::floor(std::log2(most) / 10), 0.0));
  if (sweep.dimension == Period::dimension && most < 2)
    axis.unit = (Period(most) > unit::day * 2 ? unit::day : unit::hour).count();
  if (spaced_by_factor(values.front(), values.back())) axis.scale = Axis::Scale::logarithmic;
  return axis;
}

Chart line_sweep_chart(const ScenarioView& view, const SweepAxis& axis) {
  Curves curves{
      sweep_axis(view, axis), money_axis("Net saving " + over_horizon(view), view.money), {}};
  for (const std::size_t option : view.result.leading) {
    Curves::Series& series = curves.series.emplace_back(Curves::Series{view.name(option), {}});
    for (const SweepPoint& point : view.result.sweep)
      series.points.push_back(point_of(point.values[0], point.options[option].net_present_value));
  }
  return {fmt::format("Saving{} by {}, {}",
                      curves.series.size() == 1 ? " of " + curves.series[0].name : "",
                      view.words(axis.paths.front()), view.scenario.name),
          fmt::format("Above zero it beats {}. Shading shows the bands.", view.name(0)),
          std::move(curves)};
}

Chart grid_sweep_chart(const ScenarioView& view, const SweepAxis& up, const SweepAxis& across) {
  const auto side = [&](const SweepAxis& sweep) {
    const Axis axis = sweep_axis(view, sweep);
    Mosaic::Side named{axis.title, {}};
    for (const double value : sweep.values) {
      named.labels.push_back(sweep.dimension == Money::dimension ? view.money(Money(value))
                                                                 : axis.label(value));
    }
    return named;
  };
  Mosaic mosaic{side(across), side(up), {view.name(0)}, {}};
  for (const SweepPoint& point : view.result.sweep) {
    std::optional<std::size_t>& cell = mosaic.cells.emplace_back();
    if (!point.best) continue;
    const std::string name = view.best_at(point);
    cell = static_cast<std::size_t>(std::ranges::find(mosaic.kinds, name) - mosaic.kinds.begin());
    if (*cell == mosaic.kinds.size()) mosaic.kinds.push_back(name);
  }
  return {"The best option, " + view.scenario.name, "On expected costs.", std::move(mosaic)};
}

}  // namespace

std::vector<Chart> decide_charts(const ScenarioView& view, Extras extras) {
  const std::vector<SweepAxis>& axes = view.whole.axes;
  std::vector<Chart> charts;
  const std::vector<std::size_t>& leading = view.result.leading;
  if (leading.empty()) return charts;
  if (extras.charts && axes.size() == 1) charts.push_back(line_sweep_chart(view, axes[0]));
  if (extras.charts && axes.size() == 2) charts.push_back(grid_sweep_chart(view, axes[0], axes[1]));
  const OptionResult& leader = view.result.options[leading.front()];
  const Proposal& proposal = *leader.proposal;
  if (!view.result.by_volume.curves.empty()) charts.push_back(volume_chart(view, leader, proposal));
  if (extras.charts && known(proposal.net_present_value.value))
    charts.push_back(fan_chart(view, leader, proposal));
  if (!proposal.drivers.empty()) charts.push_back(tornado_chart(view, leader, proposal));
  return charts;
}

std::optional<Chart> break_even_chart(const std::vector<ScenarioView>& views) {
  Bars bars{{"", figure}, {"pays"}};
  bool by_refresh = false;
  for (const ScenarioView& view : views) {
    const OptionResult& option = view.result.options[view.result.front_runner.value_or(0)];
    if (!option.proposal) continue;
    const ShownBreakEven even = shown_break_even(view, *option.proposal);
    const bool above = even.pays == Pays::above;
    if ((!above && even.pays != Pays::below) || !known(even.today)) continue;
    // One scale cannot show counts of two kinds.
    if (bars.reference && (bars.reference->at != even.today || by_refresh != even.by_refresh))
      return std::nullopt;
    by_refresh = even.by_refresh;
    bars.axis.title = even.unit();
    bars.reference = {even.today, "you run " + figure(even.today)};
    const double at = even.at.value.count();
    bars.bars.push_back(
        {view.scenario.name,
         fmt::format("{} {} {}", option.name, above ? "above" : "below", even.count().text),
         {{0, 0, 0}, {at, above ? infinity : 0, 0}},
         unknown,
         even.at.low.count(),
         even.at.high.count()});
  }
  if (bars.bars.empty()) return std::nullopt;
  return Chart{"Where it pays, in queries " + bars.axis.title, "", std::move(bars),
               Chart::Medium::terminal};
}

}  // namespace bqworth
