// What the order of the runs says of two variants. It supports a verdict and never makes one.
#pragma once

#include "analysis/runs/sample.hpp"

namespace bqworth {

// Within each pass that both ran in; over all runs if they share none.
struct RankEvidence {
  Ratio median_ratio{unknown};  // the geometric mean of the passes' ratios
  double p_value = unknown;
};

struct MeterRanks {
  RankEvidence slot_time;
  RankEvidence billed;
  RankEvidence elapsed;
};

MeterRanks ranks_of(const JobTable& jobs, const JobNames& names, const NamedRuns& base,
                    const NamedRuns& variant);

}  // namespace bqworth
