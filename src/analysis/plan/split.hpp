// Which groups of jobs belong on demand, and which in the reservation.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/history/costing.hpp"
#include "analysis/plan/search.hpp"

namespace bqworth {

struct SplitGroup {
  std::string name;
  // Unknown if bytes are hidden or on demand would refuse a job, which keeps the group reserved.
  Money on_demand{0};
  SlotTime slot_time{0};
  Features features = {};
  bool reserved = false;
};

struct Split {
  std::vector<SplitGroup> groups;  // by what a slot-hour of theirs costs on demand, dearest first
  std::optional<PricedReservation> purchase;  // none when all are on demand
  Money cost{infinity};
  bool tried_all = false;
};

// Each split that is tried replays its own pool, as groups share steps and holds.
Split best_split(const History& history, const TextColumn& groups, const Pool& pool,
                 const std::vector<Money>& on_demand, const std::vector<Offer>& offers,
                 SearchLimits limits);

}  // namespace bqworth
