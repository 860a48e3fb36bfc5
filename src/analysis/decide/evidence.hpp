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

  Assumption<Volume> volume{"workload.queries", Distribution::exact(unknown), ""};
  std::vector<double> volume_shares;  // for each sample: its part of a measured volume
  Notes notes;

  // A typed volume replaces the measured one.
  const Assumption<Volume>& volume_of(const Model& model) const {
    return model.volume.given() ? model.volume : volume;
  }
  // The item's part of a measured volume; 1 unless it takes one.
  double measured_share(const CostItem& item) const {
    return item.share_measured && item.job && item.job->selector
               ? volume_shares[selected[*item.job->selector]]
               : 1;
  }
  const Sample& sample(std::size_t selector) const { return samples[selected[selector]]; }
};

// All that the job table must be read with.
std::vector<JobKey> keys_needed(const Model& model);

// With a measured volume, the table needs start times.
Evidence gather_evidence(const Model& model, const JobTable& jobs);

}  // namespace bqworth
