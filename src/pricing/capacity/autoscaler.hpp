// What a reservation is charged for a demand, where that goes, and how long work waits.
#pragma once

#include <vector>

#include "pricing/capacity/delay.hpp"
#include "pricing/scenario.hpp"

namespace bqworth {

// Slots that are paid for all the time: the baseline, or the commitment if that is larger.
int standing_slots(const Reservation& reservation);
// The most that can run at once. Committed slots above the baseline come on top of the maximum.
int capacity_of(const Reservation& reservation);

// The time for which standing slots are billed.
struct BilledTime {
  BilledTime(Span whole = {}) : span(whole) {}

  Span span;
  std::vector<Span> holes;  // parts of the span that no export covers, which are not billed

  Second seconds() const { return seconds_in(span); }
  Second seconds_in(Span part) const;
  Period length() const { return Span{0, seconds()}.length(); }
  double share_in(Span part) const;
};

// charged = used + rounding + hold + idle = standing + autoscaled
struct SlotAccount {
  SlotTime used{0};
  SlotTime rounding{0};  // added by rounding up to a step of 50 slots
  SlotTime hold{0};      // kept for a minute after the level rose
  SlotTime idle{0};      // standing slots without work
  SlotTime standing{0};
  SlotTime autoscaled{0};
  BilledTime billed;  // the period, and on until the work is done
  int peak = 0;       // the most slots that were allocated
  Delay delay;

  SlotTime charged() const { return standing + autoscaled; }
  Ratio overhead() const { return charged() / used; }
  // Adds the account of another reservation. The delay is the worse of the two.
  void add(const SlotAccount& other);
};

// One replay at one capacity, from which every baseline and both kinds of scaling follow.
class LevelProfile {
 public:
  LevelProfile(const Demand& demand, int capacity);

  int capacity() const { return capacity_; }
  const Delay& delay() const { return delay_; }
  SlotAccount account(int standing, bool fluid_scaling, const BilledTime& period) const;
  // For 0, 50, 100 slots and so on, the seconds spent at that level without a baseline.
  std::vector<Second> seconds_by_level(bool fluid_scaling) const;

 private:
  struct Level {
    Second needed = 0;
    Second held = 0;
    SlotMicros served = 0;  // in the seconds that needed this level
  };

  int capacity_;
  std::vector<Level> levels_;
  Second work_ends_ = 0;
  Delay delay_;
};

// `period` matters only to standing slots, which are billed for all of it.
SlotAccount replay(const Demand& demand, const Reservation& reservation, BilledTime period = {});

}  // namespace bqworth
