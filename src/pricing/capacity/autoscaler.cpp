#include "pricing/capacity/autoscaler.hpp"

#include <algorithm>

#include "pricing/capacity/stretches.hpp"

namespace bqworth {
namespace {

// The work that waited for each number of seconds. A backlog is served at full capacity, so a
// place in the queue tells the wait.
class Waits {
 public:
  explicit Waits(int capacity) : each_second_(capacity * one_slot) {}

  void add(const Stretch& stretch) {
    if (stretch.arriving == 0) return;
    SlotMicros ahead = stretch.backlog;
    for (Second second = stretch.span.start; second < stretch.span.end; ++second) {
      queue(ahead, ahead + stretch.arriving);
      ahead += stretch.arriving - stretch.served;
    }
  }

  Delay delay(SlotMicros all_work) const {
    Second wait = static_cast<Second>(work_.size()) - 1;
    for (SlotMicros longer = 0; wait > 0; --wait) {
      longer += work_[static_cast<std::size_t>(wait)];
      if (longer > all_work / 20) break;
    }
    const double p95 = wait > Delay::longest_counted ? infinity : static_cast<double>(wait);
    const Second longest = (furthest_ - 1) / each_second_;
    return {unit::wall_second * p95, unit::wall_second * static_cast<double>(longest)};
  }

 private:
  void queue(SlotMicros place, SlotMicros end) {
    furthest_ = std::max(furthest_, end);
    for (Second wait = std::min(place / each_second_, too_long); place < end; ++wait) {
      const SlotMicros next = wait == too_long ? end : std::min(end, (wait + 1) * each_second_);
      const auto index = static_cast<std::size_t>(wait);
      if (index >= work_.size()) work_.resize(index + 1);
      work_[index] += next - place;
      place = next;
    }
  }

  static constexpr Second too_long = Delay::longest_counted + 1;

  SlotMicros each_second_;
  SlotMicros furthest_ = 1;
  std::vector<SlotMicros> work_{0};
};

SlotTime slots_for(int slots, Second seconds) {
  return unit::slot_second * (slots * static_cast<double>(seconds));
}

}  // namespace

int standing_slots(const Reservation& reservation) {
  return std::max(reservation.baseline, reservation.committed);
}

int capacity_of(const Reservation& reservation) {
  return reservation.maximum - reservation.baseline + standing_slots(reservation);
}

void SlotAccount::add(const SlotAccount& other) {
  used += other.used;
  rounding += other.rounding;
  hold += other.hold;
  idle += other.idle;
  standing += other.standing;
  autoscaled += other.autoscaled;
  billed = {other.billed.start, std::max(billed.end, other.billed.end)};
  delay = {std::max(delay.p95, other.delay.p95), std::max(delay.longest, other.delay.longest)};
}

LevelProfile::LevelProfile(const Demand& demand, int capacity)
    : capacity_(capacity), levels_(static_cast<std::size_t>(capacity / Reservation::step) + 1) {
  Waits waits(capacity);
  for_each_stretch(demand, capacity, [&](const Stretch& stretch) {
    const Second seconds = stretch.span.end - stretch.span.start;
    Level& needed = levels_[static_cast<std::size_t>(stretch.needed) / Reservation::step];
    needed.needed += seconds;
    needed.served += seconds * stretch.served;
    levels_[static_cast<std::size_t>(stretch.held) / Reservation::step].held += seconds;
    if (stretch.served > 0) work_ends_ = stretch.span.end;
    if (stretch.backlog + stretch.arriving > stretch.served) waits.add(stretch);
  });
  SlotMicros work = 0;
  for (const Level& level : levels_) work += level.served;
  delay_ = waits.delay(work);
}

SlotAccount LevelProfile::account(int standing, bool fluid_scaling, Span period) const {
  SlotAccount account;
  account.delay = delay_;
  account.billed = {period.start, std::max(period.end, work_ends_)};
  account.standing = slots_for(standing, account.billed.seconds());
  SlotMicros used = 0;
  SlotMicros used_above = 0;  // of the autoscaled slots
  SlotTime needed_above(0);
  int above = -standing;
  for (const Level& level : levels_) {
    used += level.served;
    if (above > 0) {
      used_above += level.served - level.needed * standing * one_slot;
      needed_above += slots_for(above, level.needed);
      account.autoscaled += slots_for(above, fluid_scaling ? level.needed : level.held);
    }
    above += Reservation::step;
  }
  account.used = slot_time_of(used);
  account.rounding = needed_above - slot_time_of(used_above);
  account.hold = account.autoscaled - needed_above;
  account.idle = account.standing - slot_time_of(used - used_above);
  return account;
}

std::vector<Second> LevelProfile::seconds_by_level(bool fluid_scaling) const {
  std::vector<Second> seconds;
  seconds.reserve(levels_.size());
  for (const Level& level : levels_) seconds.push_back(fluid_scaling ? level.needed : level.held);
  return seconds;
}

SlotAccount replay(const Demand& demand, const Reservation& reservation, Span period) {
  if (period.empty() && !demand.steps.empty()) {
    period = {demand.steps.front().start, demand.steps.back().start};
  }
  return LevelProfile(demand, capacity_of(reservation))
      .account(standing_slots(reservation), reservation.fluid_scaling, period);
}

}  // namespace bqworth
