// The question of `compare`: which variant of a query is cheaper?
#pragma once

#include "analysis/compare/compare.hpp"
#include "engine/request_parts.hpp"

namespace bqworth {

struct CompareRequest {
  JobChoice jobs;
  ScenarioRequest scenarios;
  ComparisonSpec spec = {};
  Sampling sampling = {};
};

CompareResult answer(const CompareRequest& request, Sources& sources);

}  // namespace bqworth
