// What a reader should know before trusting some samples.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/runs/sample.hpp"
#include "core/note.hpp"

namespace bqworth {

struct LabelledSample {
  std::string label;
  const Sample* sample;
};

// At most one note of each kind, naming the samples that it concerns. A gap in a meter is a
// doubt if one of `scenarios` pays for that meter.
Notes sample_notes(const std::vector<LabelledSample>& samples,
                   std::span<const Scenario> scenarios = {});

}  // namespace bqworth
