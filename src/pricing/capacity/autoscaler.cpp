#include "pricing/capacity/autoscaler.hpp"

#include <algorithm>

#include "pricing/capacity/stretches.hpp"

namespace bqworth {
namespace {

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

Second BilledTime::seconds_in(Span part) const {
  Second seconds = part.within(span).seconds();
  for (const Span hole : holes) seconds -= part.within(hole).seconds();
  return seconds;
}

double BilledTime::share_in(Span part) const {
  return static_cast<double>(seconds_in(part)) / static_cast<double>(seconds());
}

void SlotAccount::add(const SlotAccount& other) {
  used += other.used;
  rounding += other.rounding;
  hold += other.hold;
  idle += other.idle;
  standing += other.standing;
  autoscaled += other.autoscaled;
  if (other.billed.span.end > billed.span.end) billed = other.billed;
  peak = std::max(peak, other.peak);
  delay = {std::max(delay.p95, other.delay.p95), std::max(delay.longest, other.delay.longest)};
}

LevelProfile::LevelProfile(const Demand& demand, int capacity)
    : capacity_(capacity), levels_(static_cast<std::size_t>(capacity / Reservation::step) + 1) {
  std::vector<Queue> queues;
  for_each_stretch(demand, capacity, [&](const Stretch& stretch) {
    const Second seconds = stretch.span.end - stretch.span.start;
    Level& needed = levels_[static_cast<std::size_t>(stretch.needed) / Reservation::step];
    needed.needed += seconds;
    needed.served += seconds * stretch.served;
    levels_[static_cast<std::size_t>(stretch.held) / Reservation::step].held += seconds;
    if (stretch.served > 0) work_ends_ = stretch.span.end;
    if (stretch.backlog + stretch.arriving > stretch.served) {
      queues.push_back({seconds, stretch.arriving, stretch.backlog});
    }
  });
  SlotMicros work = 0;
  for (const Level& level : levels_) work += level.served;
  delay_ = delay_of(queues, capacity, work);
}

SlotAccount LevelProfile::account(int standing, bool fluid_scaling,
                                  const BilledTime& period) const {
  SlotAccount account;
  account.delay = delay_;
  account.billed = period;
  account.billed.span.end = std::max(period.span.end, work_ends_);
  account.peak = standing;
  account.standing = slots_for(standing, account.billed.seconds());
  SlotMicros used = 0;
  SlotMicros used_above = 0;  // of the autoscaled slots
  SlotTime needed_above(0);
  int above = -standing;
  for (const Level& level : levels_) {
    used += level.served;
    if (above > 0) {
      if (level.needed > 0) account.peak = standing + above;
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

SlotAccount replay(const Demand& demand, const Reservation& reservation, BilledTime period) {
  if (period.span.empty() && !demand.steps.empty()) {
    period.span = {demand.steps.front().start, demand.steps.back().start};
  }
  return LevelProfile(demand, capacity_of(reservation))
      .account(standing_slots(reservation), reservation.fluid_scaling, period);
}

}  // namespace bqworth
