// The measured samples that a model's items select.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/decide/model.hpp"
#include "analysis/decide/sample_bytes.hpp"
#include "analysis/runs/row_checks.hpp"
#include "analysis/runs/sample.hpp"

namespace bqworth {

struct Evidence {
  std::vector<Sample> samples;            // selectors that pick the same jobs share one
  std::vector<SampleBytes> sample_bytes;  // for each sample
  std::vector<std::size_t> selected;      // for each selector, its sample
  std::string home{default_location};     // where most runs ran: typed figures are priced there
  std::optional<RunAccount> account;      // if jobs were read

  Assumption<Volume> volume{"workload.queries", Distribution::exact(unknown), ""};
  std::vector<double> volume_shares;  // for each selector: its part of a measured volume
  bool volume_is_brief = false;       // measured from under a week, so that it has no band
  std::set<std::string> other_rows;   // the options whose queries do not return today's rows
  Notes notes;

  // A typed volume replaces the measured one.
  const Assumption<Volume>& volume_of(const Model& model) const {
    return model.volume.given() ? model.volume : volume;
  }
  // The item's part of a measured volume; 1 unless it takes one.
  double measured_share(const CostItem& item) const {
    if (item.share_measured) return volume_shares[*item.job->selector];
    Formula rest = 1;
    for (const std::size_t selector : item.rest_after) rest = rest - volume_shares[selector];
    return std::max(rest.constant(), 0.0);
  }
  const Sample& sample(std::size_t selector) const { return samples[selected[selector]]; }
  const SampleBytes& bytes(std::size_t selector) const { return sample_bytes[selected[selector]]; }
};

// All that the job table must be read with.
std::vector<JobKey> keys_needed(const Model& model);

// The table needs bytes processed, and the keys of fits as plain numbers. With a measured volume it
// needs start times too.
Evidence gather_evidence(const Model& model, JobTable jobs, const RowChecks& checks = {});

}  // namespace bqworth
