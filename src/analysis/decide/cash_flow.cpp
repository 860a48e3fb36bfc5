#include "analysis/decide/cash_flow.hpp"

namespace bqworth {
namespace {

// Months of equal cost are taken together, so a steady cost is one multiplication a draw.
template <class Q>
auto present_value(const std::vector<Q>& by_month, const auto& weight_of) {
  decltype(Q() * unit::month) total;
  Formula weight;
  for (std::size_t month = 0; month < by_month.size(); ++month) {
    weight = weight + weight_of(month);
    const bool last = month + 1 == by_month.size();
    if (!last && same(by_month[month].count(), by_month[month + 1].count())) continue;
    total += by_month[month] * unit::month * weight;
    weight = 0;
  }
  return total;
}

}  // namespace

Formula first_month_count(const CostLine& line, const Timeline& timeline) {
  const Formula queries = (timeline.first_volume() * unit::month).in(unit::query);
  return timeline.weight(line, 0) * (line.basis == Basis::per_query ? queries : 1);
}

CashFlow::CashFlow(const std::vector<CostLine>& lines, const Timeline& timeline)
    : per_query(timeline.months()), fixed(timeline.months()) {
  for (const CostLine& line : lines) {
    const Drawn<Money> cost = line.charge.cost();
    if (line.basis == Basis::once) {
      const Drawn<Money> due = cost * timeline.falls_due(line);
      once += due;
      once_today += due * timeline.discount_at(line.from);
      continue;
    }
    for (std::size_t month = 0; month < timeline.months(); ++month) {
      const Drawn<Money> amount = cost * timeline.weight(line, month);
      if (line.basis == Basis::per_query) {
        per_query[month] += amount / unit::query;
      } else {
        fixed[month] += amount / unit::month;
      }
    }
  }
}

Drawn<MoneyPerVolume> CashFlow::cost_of_volume(const Timeline& timeline) const {
  return present_value(per_query, [&](std::size_t month) {
    return timeline.growth(month) * timeline.discount(month);
  });
}

Drawn<Money> CashFlow::cost_without_volume(const Timeline& timeline) const {
  return once_today +
         present_value(fixed, [&](std::size_t month) { return timeline.discount(month); });
}

Drawn<Money> CashFlow::present_cost(const Timeline& timeline) const {
  return timeline.first_volume() * cost_of_volume(timeline) + cost_without_volume(timeline);
}

Saving::Saving(const CashFlow& base, const CashFlow& option, const Timeline& timeline)
    : gain(base.cost_of_volume(timeline) - option.cost_of_volume(timeline)),
      outlay(option.cost_without_volume(timeline) - base.cost_without_volume(timeline)),
      extra_once(option.once - base.once) {
  net_present_value = timeline.first_volume() * gain - outlay;

  for (std::size_t month = 0; month < timeline.months(); ++month) {
    const auto on_queries =
        timeline.first_volume() * (base.per_query[month] - option.per_query[month]);
    const auto on_fixed = base.fixed[month] - option.fixed[month];
    by_month.push_back((on_queries * timeline.growth(month) + on_fixed) * unit::month);
  }
}

}  // namespace bqworth
