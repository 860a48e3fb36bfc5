// Does this change raise the bill?
#pragma once

#include "analysis/diff/diff.hpp"
#include "engine/request_parts.hpp"

namespace bqworth {

struct DiffRequest {
  JobChoice before;
  JobChoice after;
  ScenarioRequest scenarios = {};
  Grouping grouping = {};
  Sampling sampling = {};
  std::optional<Setting> volume = {};  // one for all items, a file of volumes, or "measured"
  // The gate's limits. The amount is in the scenarios' currency, and with a volume is for a month.
  std::optional<Setting> share_limit = {};
  std::optional<Setting> amount_limit = {};
};

DiffResult answer(const DiffRequest& request, Sources& sources);

}  // namespace bqworth
