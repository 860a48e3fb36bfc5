#include "stats/tail.hpp"

#include <algorithm>
#include <array>

#include "stats/block.hpp"

namespace bqworth {

Tail::Tail(Side side, double cut) : sign_(static_cast<int>(side)), cut_(cut * sign_) {}

// Neither loop branches on a draw, which no processor could predict.
void Tail::add(std::span<const double> draws) {
  std::array<double, block_size + 1> found;
  const double sign = sign_;
  const double cut = cut_;
  std::size_t reached = 0;
  for (const double draw : draws) {
    found[reached] = draw * sign;
    reached += static_cast<std::size_t>(draw * sign <= cut);
  }
  std::size_t beyond = 0;
  for (std::size_t i = 0; i < reached; ++i) {
    const double draw = found[beyond] = found[i];
    beyond += static_cast<std::size_t>(draw < cut);
  }
  reached_ += reached;
  kept_.insert(kept_.end(), found.data(), found.data() + beyond);
}

void Tail::merge(const Tail& other) {
  reached_ += other.reached_;
  kept_.insert(kept_.end(), other.kept_.begin(), other.kept_.end());
}

// Adding zero turns -0 into 0, which would otherwise depend on the order of the draws.
std::optional<double> Tail::at_rank(std::size_t rank) {
  if (rank >= reached_) return std::nullopt;
  if (rank >= kept_.size()) return cut_ * sign_ + 0.0;
  const auto place = kept_.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(kept_.begin(), place, kept_.end());
  return *place * sign_ + 0.0;
}

}  // namespace bqworth
