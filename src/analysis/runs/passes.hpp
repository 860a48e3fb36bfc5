// Finds the variants that ran in the same passes, so that they can be compared within them.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "analysis/runs/sample.hpp"

namespace bqworth {

// For each paired group, by index: its runs in each shared pass, the passes in one order. A group
// joins if the shared passes keep at least half of its runs, and of every other member's.
using SharedPasses = std::map<std::size_t, std::vector<JobIndices>>;

// Empty when no two groups share a pass.
SharedPasses shared_passes(const JobNames& names, const std::vector<NamedRuns>& groups);

}  // namespace bqworth
