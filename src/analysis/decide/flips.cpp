#include "analysis/decide/flips.hpp"

#include <algorithm>
#include <set>

#include "core/parallel.hpp"

namespace bqworth {
namespace {

// An input that may have flip points. Costs are linear in it, or in its reciprocal, so two values
// give the whole line.
struct Lever {
  std::string path;
  Dimension dimension;
  double now;
  bool reciprocal = false;
  double least_plausible = 0;
};

void add_price_levers(std::vector<Lever>& levers, const DecisionInputs& inputs,
                      const PricesUsed& used) {
  const Scenario& scenario = inputs.scenario;
  for (const RateInfo& rate : all_rates) {
    std::vector<double> prices;
    for (const auto* keys : {&used.listed, &used.own, &used.missing}) {
      for (const auto& [used_rate, location] : *keys) {
        if (used_rate != rate.rate) continue;
        if (const auto* own = scenario.location_price(rate.rate, location)) {
          levers.push_back({own->path, Money::dimension, own->mean().count()});
          continue;
        }
        Graph graph;
        const Charge charge = Rates(scenario, inputs.prices, graph).charge(rate.rate, 1, location);
        prices.push_back(at_means(charge.price.count()) / (1 - scenario.discount.mean().count()));
      }
    }
    // Where locations differ in price, no one price stands for today's.
    if (prices.size() == 1 ||
        (!prices.empty() && std::ranges::count(prices, prices[0]) == std::ssize(prices))) {
      levers.push_back({scenario.path_of(rate.key), Money::dimension, prices[0]});
    }
  }
}

std::vector<Lever> levers_of(const DecisionInputs& inputs, const PricesUsed& used) {
  std::vector<Lever> levers;
  const auto add = [&]<class Q>(const Assumption<Q>& figure, bool reciprocal = false,
                                double least_plausible = 0) {
    if (figure.path.empty() || std::ranges::count(levers, figure.path, &Lever::path) > 0) return;
    levers.push_back(
        {figure.path, Q::dimension, figure.mean().count(), reciprocal, least_plausible});
  };
  add(inputs.evidence.volume_of(inputs.model));
  for (const Option& option : inputs.model.options) {
    for (const CostItem& item : option.items) {
      if (item.cycle) add(item.cycle->time, true);
      if (item.cycle) add(item.cycle->queries, true);
      add(item.expenses.cost);
      add(item.expenses.hours);
    }
  }
  add_price_levers(levers, inputs, used);
  // Slots charged are hardly ever fewer than slots used.
  if (used.overhead) add(inputs.scenario.overhead, false, 1);
  return levers;
}

struct OptionCost {
  double expected;
  std::set<std::string> depends_on;
};

OptionCost cost_of(const DecisionInputs& inputs, const Option& option, const Pins& pins,
                   Simulator& simulator) {
  CostFormulas formulas(inputs, pins);
  const Formula cost = CashFlow(formulas.lines_of(option), formulas.timeline)
                           .present_cost(formulas.timeline)
                           .count();
  return {simulator.expected({&cost, 1})[0], formulas.graph.consulted()};
}

// An option's cost as a straight line in one input.
struct LinearCost {
  std::size_t option;
  Formula start;  // as formulas, so that rounding error makes no difference
  Formula slope;
};

// Walks the lowest of the lines from zero upwards. Of two equal options the earlier wins.
Flip lowest_of(const std::vector<LinearCost>& lines) {
  const auto less = [](Formula a, Formula b) { return (a - b).constant() < 0; };
  const LinearCost* best = &lines.front();
  for (const LinearCost& line : lines) {
    if (less(line.start, best->start) ||
        (!less(best->start, line.start) && less(line.slope, best->slope)))
      best = &line;
  }
  Flip flip;
  flip.lowest = best->option;
  while (true) {
    const LinearCost* next = nullptr;
    double soonest = infinity;
    for (const LinearCost& line : lines) {
      if (!less(line.slope, best->slope)) continue;
      const double at = ((line.start - best->start) / (best->slope - line.slope)).constant();
      if (less(at, soonest) ||
          (next != nullptr && !less(soonest, at) && less(line.slope, next->slope))) {
        soonest = at;
        next = &line;
      }
    }
    if (next == nullptr) return flip;
    flip.changes.push_back({soonest, next->option});
    best = next;
  }
}

Flip in_reciprocal(const Flip& flip) {
  Flip result;
  result.lowest = flip.changes.empty() ? flip.lowest : flip.changes.back().above;
  for (std::size_t i = flip.changes.size(); i-- > 0;) {
    result.changes.push_back(
        {1 / flip.changes[i].at, i == 0 ? flip.lowest : flip.changes[i - 1].above});
  }
  return result;
}

std::optional<Flip> flip_of(const Lever& lever, const DecisionInputs& inputs,
                            const std::vector<OptionCost>& today, Simulator& simulator) {
  const double value = lever.now > 0 ? lever.now : 1;
  const double step = lever.reciprocal ? 1 / value : value;
  std::vector<LinearCost> lines;
  for (std::size_t option = 0; option < today.size(); ++option) {
    const auto at = [&](double steps) {
      if (!today[option].depends_on.contains(lever.path)) return today[option].expected;
      const Pins pins{{lever.path, lever.reciprocal ? value / steps : value * steps}};
      return cost_of(inputs, inputs.model.options[option], pins, simulator).expected;
    };
    if (!inputs.allows(inputs.model.options[option])) continue;
    const double first = at(1);
    if (!known(first)) continue;
    const Formula rise = Formula(at(2)) - first;
    // A named input can also stand where costs are not linear in it. No line answers for that.
    if (std::abs(at(4) - first - 3 * rise.constant()) > 1e-6 * std::abs(first)) return std::nullopt;
    lines.push_back({option, first - rise, rise / step});
  }
  if (lines.size() < 2 || lines.front().option != 0) return std::nullopt;
  Flip flip = lever.reciprocal ? in_reciprocal(lowest_of(lines)) : lowest_of(lines);
  flip.partial =
      std::ssize(lines) <
      std::ranges::count_if(
          inputs.model.options, [&](const Option& option) { return inputs.allows(option); });
  flip.path = lever.path;
  flip.dimension = lever.dimension;
  flip.now = lever.now;
  flip.least_plausible = lever.least_plausible;
  return flip;
}

}  // namespace

std::vector<Flip> flips_of(const DecisionInputs& inputs, const PricesUsed& prices_used,
                           Simulator& simulator) {
  std::vector<OptionCost> today;
  today.reserve(inputs.model.options.size());
  for (const Option& option : inputs.model.options)
    today.push_back(cost_of(inputs, option, {}, simulator));
  const std::vector<Lever> levers = levers_of(inputs, prices_used);
  std::vector<std::optional<Flip>> found(levers.size());
  for_each_index(levers.size(),
                 [&](std::size_t i) { found[i] = flip_of(levers[i], inputs, today, simulator); });

  std::vector<Flip> flips;
  for (std::optional<Flip>& flip : found) {
    if (flip) flips.push_back(std::move(*flip));
  }
  return flips;
}

}  // namespace bqworth
