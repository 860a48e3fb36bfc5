#include "pricing/billed_line.hpp"

namespace bqworth {

BilledLine line_of(std::string label, const std::vector<Charge>& charges) {
  Formula quantity;
  Drawn<Money> cost;
  for (const Charge& charge : charges) {
    quantity = quantity + charge.quantity;
    cost += charge.cost();
  }
  const double units = at_means(quantity);
  const bool one_price = charges.size() == 1 || !(units > 0);
  return {
      std::move(label), charges.front().unit, Ratio(units),
      Money(one_price ? at_means(charges.front().price.count()) : at_means(cost.count()) / units)};
}

}  // namespace bqworth
