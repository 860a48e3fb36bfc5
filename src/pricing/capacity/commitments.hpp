// What commitments take off the pay-as-you-go price, and which slots they cover.
#pragma once

#include <string_view>
#include <vector>

#include "pricing/capacity/autoscaler.hpp"

namespace bqworth {

Period term_of(Commitment commitment);
std::string_view name_of(Commitment commitment);  // as a scenario spells it: "1y"

// Slot time weighted so that all of it costs the pay-as-you-go price.
struct PaidTime {
  SlotTime committed{0};  // paid whether it is used or not
  SlotTime baseline{0};   // that no commitment covers
  SlotTime autoscaled{0};

  SlotTime total() const { return committed + baseline + autoscaled; }
};

// Applies the discount of the reservation's slot commitment, which covers standing slots only.
PaidTime paid_time(const Reservation& reservation, const SlotAccount& account);

// Autoscaled slot time in each hour of the clock, from the one in which the period starts.
struct HourlySlots {
  Second start = 0;
  std::vector<SlotTime> hours;

  Span span_of_hour(std::size_t hour) const;
};
HourlySlots autoscaled_by_hour(const Demand& demand, const Reservation& reservation, Span period);

// Takes off `paid` and `autoscaled` what a spend-based commitment covers at `price`, the
// pay-as-you-go price. What an hour leaves unused is lost.
void cover_by_spend(const SpendCommitment& spend, SlotPrice price, const BilledTime& billed,
                    PaidTime& paid, HourlySlots& autoscaled);

}  // namespace bqworth
