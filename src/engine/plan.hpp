// Which edition, baseline, commitment and maximum should we buy?
#pragma once

#include "analysis/history/slot_trace.hpp"
#include "analysis/plan/plan.hpp"
#include "engine/history_request.hpp"

namespace bqworth {

struct PlanRequest {
  HistoryRequest history;  // its key to group by splits the jobs between two meters
  PlanOptions options = {};
};

struct PlanResult {
  History history;
  PriceList prices;
  Sampling sampling;
  PlanOptions options;
  std::string split_by = {};
  Plan plan = {};

  // For charts, of the cheapest eligible reservation that has a baseline, and of the cheapest.
  std::vector<std::vector<PricedReservation>> costs_by_baseline = {};
  std::optional<SlotTrace> trace = {};
};

PlanResult answer(const PlanRequest& request, Sources& sources);

}  // namespace bqworth
