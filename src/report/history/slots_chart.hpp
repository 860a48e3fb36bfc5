// Slots used against slots charged, over the time of a history.
#pragma once

#include <string>
#include <vector>

#include "analysis/history/history.hpp"
#include "pricing/capacity/autoscaler.hpp"
#include "report/chart.hpp"

namespace bqworth {

struct ChargedWay {
  std::string name;
  Reservation reservation;
  SlotAccount slots;
};

// Ways that are charged alike share a line, and only the first three lines are drawn.
Chart slots_chart(const History& history, const std::vector<ChargedWay>& ways);

}  // namespace bqworth
