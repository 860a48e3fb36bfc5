// What a reader should know before trusting some samples.
#pragma once

#include <string>
#include <vector>

#include "analysis/runs/sample.hpp"
#include "core/note.hpp"

namespace bqworth {

struct LabelledSample {
  std::string label;
  const Sample* sample;
};

// At most one note of each kind, naming the samples that it concerns.
Notes sample_notes(const std::vector<LabelledSample>& samples);

}  // namespace bqworth
