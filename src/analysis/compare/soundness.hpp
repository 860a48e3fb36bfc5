// Signs that the runs were made in a way that favours one variant.
#pragma once

#include "analysis/compare/line_up.hpp"

namespace bqworth {

// Runs are ordered by their start, or as in the file if one has no time. At most one note of each
// kind, naming the comparisons that it concerns.
Notes soundness_notes(const JobTable& jobs, const std::vector<ComparisonRuns>& comparisons);

}  // namespace bqworth
