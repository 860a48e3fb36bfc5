// What every question about a history asks for, and how that is loaded.
#pragma once

#include <optional>

#include "analysis/history/history.hpp"
#include "engine/request_parts.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

struct HistoryRequest {
  JobChoice jobs;
  Bounds bounds = {};
  ScenarioRequest scenarios = {};  // each question has its own defaults
  Sampling sampling = {};
  std::optional<JobKey> group_by = {};
  bool for_charts = false;  // also work out what only a chart shows
};

// With a note for each override that means nothing to a replay.
PricingContext load_replay_pricing(ScenarioRequest request, std::vector<std::string> defaults,
                                   Sources& sources);

// The table has a column for `group_by`.
History load_history(const HistoryRequest& request, JobDetails details, Sources& sources);

}  // namespace bqworth
