// The measured samples that a model's items select.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/decide/model.hpp"
#include "analysis/runs/sample.hpp"

namespace bqworth {

struct Evidence {
  std::vector<Sample> samples;         // selectors that pick the same jobs share one
  std::vector<std::size_t> selected;   // for each selector, its sample
  std::string home{default_location};  // where most runs ran: typed figures are priced there
  std::optional<RunAccount> account;   // if jobs were read

  const Sample& sample(std::size_t selector) const { return samples[selected[selector]]; }
};

// All that the job table must be read with.
std::vector<JobKey> keys_needed(const Model& model);

Evidence gather_evidence(const Model& model, const JobTable& jobs);

}  // namespace bqworth
