// Slots used against slots charged, over the time of a history.
#pragma once

#include "analysis/history/slot_trace.hpp"
#include "report/chart.hpp"

namespace bqworth {

Chart slots_chart(const SlotTrace& trace);

}  // namespace bqworth
