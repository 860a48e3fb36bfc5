// The months of a model's horizon, with the volume and the discount of each.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/decide/cost_lines.hpp"

namespace bqworth {

// Months are counted from zero.
class Timeline {
 public:
  Timeline(const Model& model, const Assumption<Volume>& volume, Graph& graph);

  std::size_t months() const { return growth_.size(); }
  Drawn<Volume> first_volume() const { return volume_; }
  // The month's volume as a multiple of the first month's.
  Formula growth(std::size_t month) const { return growth_[month]; }
  // What money at the end of the month is worth today.
  Formula discount(std::size_t month) const { return discount_[month]; }
  // The part of the month that lies inside the horizon.
  Formula span(std::size_t month) const;

  // What a running line costs in the month, as a multiple of its charge.
  Formula weight(const CostLine& line, std::size_t month) const;
  // 1 if a one-off cost falls due by then, and inside the horizon; else 0.
  Formula falls_due(const CostLine& line, Period by = Period(infinity)) const;
  Formula discount_at(Drawn<Period> time) const;

 private:
  Formula overlap(Formula from, Formula until, std::size_t month) const;

  Drawn<Period> horizon_;
  Drawn<Volume> volume_;
  Formula monthly_discount_;
  std::vector<Formula> growth_;
  std::vector<Formula> discount_;
};

}  // namespace bqworth
