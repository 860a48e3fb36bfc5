#include "analysis/decide/sample_bytes.hpp"

#include <algorithm>

#include "core/job_table.hpp"

namespace bqworth {
namespace {

RunBytes run_bytes(const JobTable& jobs, std::size_t job) {
  return {jobs.billed[job], jobs.processed[job], jobs.minimum[job]};
}

}  // namespace

SampleBytes bytes_of(const JobTable& jobs, const JobIndices& runs) {
  std::vector<RunBytes> shown;
  Bytes least(0);
  for (const std::size_t job : runs) {
    if (known(jobs.billed[job])) least += shown.emplace_back(run_bytes(jobs, job)).least;
  }
  if (shown.empty()) return {};
  return {BilledCurve(shown), least / static_cast<double>(shown.size())};
}

LineFit fit_bytes(SampleBytes& bytes, const JobTable& jobs, const JobIndices& runs,
                  const std::vector<double>& sizes) {
  const auto line_of = [&](Bytes RunBytes::*figure) {
    std::vector<double> x;
    std::vector<double> y;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (!known(jobs.billed[runs[i]])) continue;
      const Bytes value = run_bytes(jobs, runs[i]).*figure;
      if (!known(value)) continue;
      x.push_back(sizes[i]);
      y.push_back(value.count());
    }
    return fit_line(x, y);
  };
  LineFit line = line_of(&RunBytes::read);
  if (!known(line.slope.mean)) {
    line = line_of(&RunBytes::billed);
    bytes.holds_up_to = std::ranges::max(sizes);
  }
  // The same query on the same data reads the same bytes, so two runs are enough.
  if (!known(line.slope.standard_error)) line.slope.standard_error = line.level.standard_error = 0;
  return line;
}

}  // namespace bqworth
