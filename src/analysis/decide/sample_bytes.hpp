// The bytes of a sample's runs, in the form that carries over to other sizes.
#pragma once

#include <vector>

#include "analysis/runs/measurable.hpp"
#include "pricing/billed_minimum.hpp"
#include "stats/line_fit.hpp"

namespace bqworth {

struct SampleBytes {
  BilledCurve curve;
  Bytes least{least_billed};  // the mean of the runs' minimums
  // The largest size at which a fitted line of bytes holds. It has one only if the minimum hid what
  // the runs read, so that the line is that of the bytes billed.
  double holds_up_to = infinity;
};

// The table needs its bytes processed.
SampleBytes bytes_of(const JobTable& jobs, const JobIndices& runs);

// The line of the bytes read against `sizes`, which has one value for each run.
LineFit fit_bytes(SampleBytes& bytes, const JobTable& jobs, const JobIndices& runs,
                  const std::vector<double>& sizes);

}  // namespace bqworth
