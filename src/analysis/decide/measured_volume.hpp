// How many queries a month a history shows.
#pragma once

#include "analysis/decide/evidence.hpp"

namespace bqworth {

// Sets the evidence's volume from `runs`, which are those of the first option's queries.
void measure_volume(Evidence& evidence, const MeasuredVolume& request, const JobTable& jobs,
                    const JobIndices& runs);

}  // namespace bqworth
