#include "pricing/capacity/shares.hpp"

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

  before_.resize(starts_.size());
  for (std::size_t piece = 0; piece < starts_.size(); ++piece) {
    weight_[piece] = work[piece] > 0 ? weight_[piece] / work[piece] : 0;
    if (piece + 1 == starts_.size()) break;
    before_[piece + 1] =
        before_[piece] + weight_[piece] * static_cast<double>(starts_[piece + 1] - starts_[piece]);
  }
}

double CostShares::share_of(const Load& load) const {
  if (load.span.empty() || load.each == 0) return 0;
  const auto piece_of = [&](Second second, std::size_t least, std::size_t most) {
    const Second* starts = starts_.data();
    const Second* end = starts + std::min(most, starts_.size());
    return static_cast<std::size_t>(std::upper_bound(starts + least, end, second) - starts) - 1;
  };
  const std::size_t first = piece_of(load.span.start, 0, starts_.size());
  const std::size_t last =
      piece_of(load.span.end - 1, first, first + static_cast<std::size_t>(load.span.seconds()));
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
