// A reservation's bill as lines of slot-hours.
#pragma once

#include "pricing/billed_line.hpp"
#include "pricing/capacity/commitments.hpp"

namespace bqworth {

// `price` is the pay-as-you-go price. A line of no slot-hours is left out.
BilledLines slot_lines(const Reservation& reservation, const BilledTime& billed,
                       const PaidTime& paid, SlotPrice price);

}  // namespace bqworth
