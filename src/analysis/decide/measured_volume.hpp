// How many queries a month a history shows.
#pragma once

#include <vector>

#include "analysis/decide/evidence.hpp"

namespace bqworth {

// Sets the evidence's volume and shares from the runs of the first option's queries. `groups` has
// the runs of each of its samples.
void measure_volume(Evidence& evidence, const MeasuredVolume& request, const Model& model,
                    const JobTable& jobs, const std::vector<NamedRuns>& groups);

}  // namespace bqworth
