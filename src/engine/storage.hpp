// Logical or physical storage billing, dataset by dataset?
#pragma once

#include "analysis/storage/storage.hpp"
#include "input/scenario/load_scenarios.hpp"

namespace bqworth {

struct StorageRequest {
  std::vector<std::string> paths;     // exports of TABLE_STORAGE
  ScenarioRequest scenarios = {};     // at most one, for its storage prices
  std::optional<Period> window = {};  // of time travel, to price in place of today's
};

StorageResult answer(const StorageRequest& request, Sources& sources);

}  // namespace bqworth
