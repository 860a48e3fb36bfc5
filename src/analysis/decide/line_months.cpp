#include "analysis/decide/line_months.hpp"

#include <numeric>

namespace bqworth {
namespace {

// How many times the line's charge falls due in each month, at the first month's volume.
std::vector<Formula> monthly_weights(const CostLine& line, const Timeline& timeline) {
  std::vector<Formula> weights;
  Formula paid;
  for (std::size_t month = 0; month < timeline.months(); ++month) {
    if (line.basis == Basis::once) {
      const Formula by_then = timeline.falls_due(line, Period(static_cast<double>(month + 1)));
      weights.push_back(by_then - std::exchange(paid, by_then));
    } else {
      weights.push_back(timeline.weight(line, month) *
                        (line.basis == Basis::per_query ? timeline.growth(month) : 1));
    }
  }
  return weights;
}

LineMonths line_months(const CostLine& line, const Timeline& timeline, Simulator& simulator) {
  const bool once = line.basis == Basis::once;
  const Formula runs =
      line.basis == Basis::per_query ? (timeline.first_volume() * unit::month).in(unit::query) : 1;
  const Formula quantity = line.charge.quantity * runs;
  const Formula price = line.charge.price.count();
  const std::vector<double> whole =
      simulator.expected(std::array{quantity, price, quantity * price, line.from.count()});

  // Weighted by the cost, so that the products are expectations even where one input moves both.
  const bool costs = whole[2] > 0;
  const Formula weighting = costs ? quantity * price / whole[2] : 1;
  std::vector<Formula> weights = monthly_weights(line, timeline);
  for (Formula& weight : weights) weight = weight * weighting;
  weights.push_back(once ? weighting * timeline.falls_due(line) * timeline.discount_at(line.from)
                         : 0);
  LineMonths months{once ? LineMonths::Timing::once : LineMonths::Timing::from_first_month,
                    {line.label, line.charge.unit, Ratio(whole[0]), Money(whole[1])},
                    simulator.expected(weights),
                    Period(whole[3])};
  if (costs && std::abs(whole[0] * whole[1] - whole[2]) > 1e-9 * whole[2])
    months.line.price = Money(whole[2] / whole[0]);
  const double present = months.multiples.back();
  months.multiples.pop_back();

  const double first = once ? std::accumulate(months.multiples.begin(), months.multiples.end(), 0.0)
                            : months.multiples.front();
  if (!once && first == 0) {
    months.timing = LineMonths::Timing::later;
    return months;
  }
  months.line.quantity = first == 0 ? Ratio(0) : months.line.quantity * first;
  if (first == 0) return months;
  for (double& multiple : months.multiples) multiple /= first;
  months.discount = present / first;
  return months;
}

}  // namespace

OptionMonths months_of(const DecisionInputs& inputs, const Option& option, Simulator& simulator) {
  CostFormulas formulas(inputs);
  OptionMonths months;
  for (const CostLine& line : formulas.lines_of(option))
    months.lines.push_back(line_months(line, formulas.timeline, simulator));
  std::vector<Formula> discounts;
  for (std::size_t month = 0; month < formulas.timeline.months(); ++month)
    discounts.push_back(formulas.timeline.discount(month));
  months.discounts = simulator.expected(discounts);
  return months;
}

}  // namespace bqworth
