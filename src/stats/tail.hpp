// Finds an exact order statistic of many draws while keeping only those in its tail.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/units.hpp"

namespace bqworth {

class Tail {
 public:
  enum class Side : signed char { lower = 1, upper = -1 };

  // Keeps every draw.
  explicit Tail(Side side) : Tail(side, infinity * static_cast<int>(side)) {}
  // Keeps the draws beyond `cut` and counts those on it, so that ties take no memory.
  Tail(Side side, double cut);

  void add(std::span<const double> draws);
  void merge(const Tail& other);
  // The draw that is `rank` places from the end, or nothing if the cut left it out.
  std::optional<double> at_rank(std::size_t rank);

 private:
  double sign_;
  double cut_;  // times sign_, as are the kept draws
  std::size_t reached_ = 0;
  std::vector<double> kept_;
};

}  // namespace bqworth
