#include "analysis/decide/timeline.hpp"

#include <cmath>

namespace bqworth {

// Rates are effective annual ones.
Timeline::Timeline(const Model& model, const Assumption<Volume>& volume, Graph& graph)
    : horizon_(model.horizon.drawn(graph)),
      volume_(volume.drawn(graph)),
      monthly_discount_(power(1 + model.discount_rate.drawn(graph).count(), -1.0 / 12)),
      growth_{1},
      discount_{monthly_discount_} {
  const Formula monthly_growth = power(1 + model.growth.drawn(graph).count(), 1.0 / 12);
  const double longest = horizon_.count().is_constant()
                             ? horizon_.count().constant()
                             : model.horizon.distribution.quantile(1 - 1e-6);
  while (static_cast<double>(months()) < longest - 1e-9) {
    growth_.push_back(growth_.back() * monthly_growth);
    discount_.push_back(discount_.back() * monthly_discount_);
  }
}

Formula Timeline::overlap(Formula from, Formula until, std::size_t month) const {
  const auto start = static_cast<double>(month);
  // A horizon is at least a month long.
  const Formula end = lesser(lesser(until, start + 1), month == 0 ? infinity : horizon_.count());
  return greater(end - greater(from, start), 0);
}

Formula Timeline::span(std::size_t month) const { return overlap(0, infinity, month); }

Formula Timeline::weight(const CostLine& line, std::size_t month) const {
  return overlap(line.from.count(), line.until.count(), month) *
         power(1 + line.growth, static_cast<double>(month) / 12);
}

Formula Timeline::falls_due(const CostLine& line, Period by) const {
  if (line.from.count().is(0)) return 1;
  const auto not_negative = [](auto arguments, std::span<double> results) {
    for (std::size_t i = 0; i < results.size(); ++i) results[i] = arguments[0][i] >= 0 ? 1 : 0;
  };
  return computed(not_negative, {lesser(horizon_.count(), by.count()) - line.from.count()});
}

Formula Timeline::discount_at(Drawn<Period> time) const {
  return power(monthly_discount_, time.in(unit::month));
}

}  // namespace bqworth
