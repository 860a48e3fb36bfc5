#include "pricing/capacity/shares.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "pricing/capacity/stretches.hpp"

namespace bqworth {

CostShares::CostShares(const Demand& demand, const Reservation& reservation,
                       const SlotAccount& account, double standing_share) {
  const int standing = standing_slots(reservation);
  const auto per_slot_second = [](double share, SlotTime all) {
    return all > SlotTime(0) ? share / all.in(unit::slot_second) : 0;
  };
  // Without standing slots, what runs with the clock is a spend-based commitment: all use shares
  // it.
  const SlotMicros standing_work = standing > 0 ? standing * one_slot : demand.peak();
  const double standing_weight = per_slot_second(
      standing_share, standing > 0 ? account.standing - account.idle : account.used);
  const double scaled_weight = per_slot_second(1 - standing_share, account.autoscaled);

  std::vector<double> work;
  const std::size_t likely = demand.steps.size() * 5 / 4;
  starts_.reserve(likely);
  weight_.reserve(likely);
  work.reserve(likely);
  std::size_t holder = 0;
  const auto add = [&](const Stretch& stretch, Span span) {
    if (span.empty()) return;
    if (stretch.backlog == 0) {
      starts_.push_back(span.start);
      weight_.push_back(0);
      work.push_back(0);
    }
    if (stretch.raised && span.start == stretch.span.start) holder = weight_.size() - 1;
    const auto seconds = static_cast<double>(span.seconds());
    const int needed = std::max(stretch.needed, standing);
    const int held = standing + stretch.autoscaled(reservation);
    const SlotTime on_standing = slot_time_of(std::min(stretch.served, standing_work));
    work.back() += seconds * static_cast<double>(stretch.arriving);
    weight_.back() += seconds * (on_standing.in(unit::slot_second)*standing_weight +
                                 (needed - standing) * scaled_weight);
    weight_[holder] += seconds * (held - needed) * scaled_weight;
  };
  for_each_stretch(demand, capacity_of(reservation), [&](const Stretch& stretch) {
    const bool split = stretch.raised && stretch.arriving == stretch.served;
    const Second cut = stretch.span.start + (split ? 1 : 0);
    add(stretch, {stretch.span.start, cut});
    add(stretch, {cut, stretch.span.end});
  });

  before_ = std::move(work);  // each is read before it is overwritten
  double sum = 0;
  for (std::size_t piece = 0; piece < starts_.size(); ++piece) {
    const double arrived = std::exchange(before_[piece], sum);
    weight_[piece] = arrived > 0 ? weight_[piece] / arrived : 0;
    if (piece + 1 < starts_.size())
      sum += weight_[piece] * static_cast<double>(starts_[piece + 1] - starts_[piece]);
  }
  if (!starts_.empty()) index_pieces();
}

// About two entries a piece at most. So on a busy reservation each second has its own.
void CostShares::index_pieces() {
  const auto place_of = [&](Second second) {
    return static_cast<std::size_t>((second - starts_.front()) >> index_bits_);
  };
  while (place_of(starts_.back()) > 2 * starts_.size()) ++index_bits_;
  index_.resize(place_of(starts_.back()) + 2);
  for (std::uint32_t piece = 1; piece < starts_.size(); ++piece)
    index_[place_of(starts_[piece] - 1) + 1] = piece;
  std::partial_sum(index_.begin(), index_.end(), index_.begin(),
                   [](std::uint32_t a, std::uint32_t b) { return std::max(a, b); });
}

inline std::size_t CostShares::piece_of(Second second) const {
  const auto place =
      static_cast<std::size_t>((std::min(second, starts_.back()) - starts_.front()) >> index_bits_);
  if (index_bits_ == 0) return index_[place];
  const Second* starts = starts_.data();
  return static_cast<std::size_t>(
             std::upper_bound(starts + index_[place], starts + index_[place + 1] + 1, second) -
             starts) -
         1;
}

double CostShares::share_of(const Load& load) const {
  if (load.span.empty() || load.each == 0) return 0;
  const std::size_t first = piece_of(load.span.start);
  const std::size_t last = piece_of(load.span.end - 1);
  const auto weighed = [&](std::size_t piece, Second from, Second to) {
    return weight_[piece] * static_cast<double>(to - from);
  };
  const double weight = first == last ? weighed(first, load.span.start, load.span.end)
                                      : weighed(first, load.span.start, starts_[first + 1]) +
                                            (before_[last] - before_[first + 1]) +
                                            weighed(last, starts_[last], load.span.end);
  return weight * static_cast<double>(load.each);
}

}  // namespace bqworth
