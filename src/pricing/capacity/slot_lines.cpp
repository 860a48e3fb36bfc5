#include "pricing/capacity/slot_lines.hpp"

namespace bqworth {

BilledLines slot_lines(const Reservation& reservation, const BilledTime& billed,
                       const PaidTime& paid, SlotPrice price) {
  BilledLines lines;
  const auto add = [&](const char* label, SlotTime held, SlotTime at_full_price) {
    if (held == SlotTime(0)) return;
    lines.push_back({label, BillingUnit::slot_hour, held / unit::slot_hour,
                     unit::slot_hour * price * at_full_price.in(held)});
  };
  add("committed slots",
      unit::slot_second * reservation.committed * static_cast<double>(billed.seconds()),
      paid.committed);
  add("baseline slots", paid.baseline, paid.baseline);
  add("autoscaled slots", paid.autoscaled, paid.autoscaled);
  return lines;
}

}  // namespace bqworth
