// Which part of a measured volume each query takes.
#pragma once

#include <vector>

#include "analysis/decide/model.hpp"
#include "analysis/runs/measurable.hpp"

namespace bqworth {

// The runs of the first option's queries, each once and in order. `picked` has each selector's.
JobIndices workload_runs(const Model& model, const std::vector<const JobIndices*>& picked);

// For each selector. Jobs that are picked from the history run as often as they ran there. Other
// measured jobs, such as a benchmark's, stand in for every query: their share is 1.
std::vector<double> volume_shares(const Model& model, const JobTable& jobs,
                                  const std::vector<const JobIndices*>& picked);

}  // namespace bqworth
