#include "analysis/decide/measured_volume.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/history/coverage.hpp"
#include "core/job_table.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

// When each run started, as covered time since the first stretch began. Empty unless all are known.
std::vector<Period> covered_starts(const JobTable& jobs, const JobIndices& runs,
                                   const Coverage& coverage) {
  if (!coverage.obstacle.empty()) return {};
  std::vector<Period> starts;
  for (const std::size_t job : runs) {
    if (!known_time(jobs.start[job])) return {};
    const Second start = second_of(jobs.start[job]);
    Second before = 0;
    for (const Span stretch : coverage.stretches)
      before += std::clamp(start, stretch.start, stretch.end) - stretch.start;
    starts.push_back(Span{0, before}.length());
  }
  return starts;
}

Period history_of(const MeasuredVolume& request, const Coverage& coverage,
                  const std::vector<Period>& starts) {
  if (!known(request.history)) {
    if (coverage.length() >= unit::hour) return coverage.length();
    throw InputError(
        request.origin,
        "the volume cannot be measured, as " +
            (coverage.obstacle.empty() ? "the jobs cover under an hour" : coverage.obstacle),
        "Give the time that the jobs cover, such as history = \"30 days\"");
  }
  const Period spanned =
      starts.empty() ? Period(0) : std::ranges::max(starts) - std::ranges::min(starts);
  if (request.history >= spanned * 0.9) return request.history;
  throw InputError(request.origin,
                   fmt::format("the jobs span {:.3g} days, which is longer than the history given",
                               spanned.in(unit::day)),
                   "Correct history, or remove it");
}

Distribution with_error_between_days(Volume mean, const std::vector<Period>& starts,
                                     Period covered) {
  const double days = std::round(covered.in(unit::day));
  std::vector<double> daily(static_cast<std::size_t>(days));
  for (const Period start : starts)
    ++daily[std::min(static_cast<std::size_t>(start.in(covered)*days), daily.size() - 1)];
  const MeanEstimate day = pooled_mean(daily);
  return Distribution::measured_mean(mean.count(), day.standard_error / day.mean,
                                     day.degrees_of_freedom);
}

Distribution with_poisson_error(Volume mean, double count) {
  return Distribution::measured_mean(mean.count(), 1 / std::sqrt(count), std::max(count, 30.0));
}

}  // namespace

void measure_volume(Evidence& evidence, const MeasuredVolume& request, const JobTable& jobs,
                    const JobIndices& runs) {
  std::vector<std::uint32_t> rows;
  for (const std::size_t job : runs) rows.push_back(static_cast<std::uint32_t>(job));
  const Coverage coverage = coverage_of(jobs, rows);
  const std::vector<Period> starts = covered_starts(jobs, runs, coverage);
  const Period history = history_of(request, coverage, starts);
  const auto count = static_cast<double>(runs.size());
  const Volume mean = unit::query * count / history;

  evidence.volume_is_brief = !known(request.history) && !coverage.is_representative();
  evidence.volume.distribution = evidence.volume_is_brief ? Distribution::single_run(mean.count())
                                 : coverage.is_representative() && !starts.empty()
                                     ? with_error_between_days(mean, starts, coverage.length())
                                     : with_poisson_error(mean, count);

  const std::string measured =
      fmt::format("The volume is measured: {} in {:.3g} days", counted(runs.size(), "uncached run"),
                  history.in(unit::day));
  evidence.notes.push_back(
      evidence.volume_is_brief
          ? Note{"measured-volume",
                 measured + ". Under a week misses the weekly cycle, so it has no band. Export "
                            "more, or give workload.history if those days are typical.",
                 Note::Kind::doubt}
          : Note{"measured-volume", measured + " (workload.history)."});
  if (!known(request.history)) append(evidence.notes, coverage.notes);
}

}  // namespace bqworth
