// What an option costs month by month, and what it saves against another.
#pragma once

#include <vector>

#include "analysis/decide/timeline.hpp"

namespace bqworth {

// How many times a running line's charge falls due in the first month.
Formula first_month_count(const CostLine& line, const Timeline& timeline);

using MoneyPerVolume = decltype(Money() / Volume());

// An option's costs, with the part that follows the volume kept apart.
struct CashFlow {
  std::vector<Drawn<MoneyPerQuery>> per_query;  // by month
  std::vector<Drawn<MoneyPerMonth>> fixed;
  Drawn<Money> once;
  Drawn<Money> once_today;

  CashFlow(const std::vector<CostLine>& lines, const Timeline& timeline);

  // All of it over the horizon, discounted.
  Drawn<Money> present_cost(const Timeline& timeline) const;
  // Its two parts: that for each query in the first month, and the rest.
  Drawn<MoneyPerVolume> cost_of_volume(const Timeline& timeline) const;
  Drawn<Money> cost_without_volume(const Timeline& timeline) const;
};

// Net present value = first month's volume * gain - outlay.
struct Saving {
  Drawn<MoneyPerVolume> gain;
  Drawn<Money> outlay;
  Drawn<Money> net_present_value;
  std::vector<Drawn<Money>> by_month;  // running costs only, undiscounted
  Drawn<Money> extra_once;             // undiscounted

  Saving(const CashFlow& base, const CashFlow& option, const Timeline& timeline);
};

}  // namespace bqworth
