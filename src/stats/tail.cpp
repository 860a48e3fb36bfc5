#include "stats/tail.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/vectorised.hpp"

namespace bqworth {

Tail::Tail(Side side, std::optional<double> outer, std::optional<double> inner)
    : sign_(static_cast<int>(side)),
      outer_(outer ? *outer * sign_ : -infinity),
      inner_(inner ? *inner * sign_ : infinity) {}

// The few draws to keep are first marked in a word, as no processor could predict a branch on them.
BQWORTH_VECTORISED
void Tail::add(std::span<const double> draws) {
  constexpr std::size_t word_bits = 64;
  for (std::size_t first = 0; first < draws.size(); first += word_bits) {
    const auto part = draws.subspan(first, std::min(word_bits, draws.size() - first));
    std::uint64_t past_outer = 0;
    std::uint64_t past_inner = 0;
    std::uint64_t up_to_inner = 0;
    for (std::size_t i = 0; i < part.size(); ++i) {
      const double draw = part[i] * sign_;
      past_outer |= static_cast<std::uint64_t>(draw < outer_) << i;
      past_inner |= static_cast<std::uint64_t>(draw < inner_) << i;
      up_to_inner |= static_cast<std::uint64_t>(draw <= inner_) << i;
    }
    past_outer_ += static_cast<std::size_t>(std::popcount(past_outer));
    up_to_inner_ += static_cast<std::size_t>(std::popcount(up_to_inner));
    for (std::uint64_t marks = past_inner & ~past_outer; marks != 0; marks &= marks - 1)
      kept_.push_back(part[static_cast<std::size_t>(std::countr_zero(marks))] * sign_);
  }
}

void Tail::merge(const Tail& other) {
  past_outer_ += other.past_outer_;
  up_to_inner_ += other.up_to_inner_;
  kept_.insert(kept_.end(), other.kept_.begin(), other.kept_.end());
}

// Adding zero turns -0 into 0, which would otherwise depend on the order of the draws.
std::optional<double> Tail::at_rank(std::size_t rank) {
  if (rank < past_outer_ || rank >= up_to_inner_) return std::nullopt;
  if (rank - past_outer_ >= kept_.size()) return inner_ * sign_ + 0.0;
  const auto place = kept_.begin() + static_cast<std::ptrdiff_t>(rank - past_outer_);
  std::nth_element(kept_.begin(), place, kept_.end());
  return *place * sign_ + 0.0;
}

}  // namespace bqworth
