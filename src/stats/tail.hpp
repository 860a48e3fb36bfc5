// Finds an exact order statistic of many draws while keeping only those near it.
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

  // Keeps the draws from `outer`, the cut nearer the end, up to `inner`. Those on `inner` are only
  // counted, so that ties take no memory. A cut that is left out lets every draw through.
  explicit Tail(Side side, std::optional<double> outer = {}, std::optional<double> inner = {});

  void add(std::span<const double> draws);
  void merge(const Tail& other);
  // The draw that is `rank` places from the end, or nothing if the cuts left it out.
  std::optional<double> at_rank(std::size_t rank);

 private:
  double sign_;
  double outer_;  // times sign_, as are inner_ and the kept draws
  double inner_;
  std::size_t past_outer_ = 0;
  std::size_t up_to_inner_ = 0;
  std::vector<double> kept_;
};

}  // namespace bqworth
