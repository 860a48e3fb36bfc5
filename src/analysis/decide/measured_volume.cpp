#include "analysis/decide/measured_volume.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"

namespace bqworth {
namespace {

constexpr double ms_a_day = 86'400'000;
constexpr double fewest_days = 7;  // that show the weekly cycle
constexpr double most_days = 3660;
constexpr const char* give_history =
    "Give the time that the jobs cover, such as history = \"30 days\"";

double day_of(const JobTable& jobs, std::size_t job) {
  return jobs.start[job].time_since_epoch().count() / ms_a_day;
}

struct Window {
  double first_day = unknown;
  double days = unknown;
};

// The window of the export: that of every job in the files that hold the runs. The first and last
// of n jobs lie inside it, so one mean gap is added.
Window window_of(const JobTable& jobs, const JobIndices& runs) {
  const std::vector<std::uint32_t>& file_of = jobs.column({JobKey::Kind::file, ""}).cells.ids;
  std::set<std::uint32_t> files;
  for (const std::size_t job : runs) files.insert(file_of[job]);
  double first = infinity;
  double last = -infinity;
  double count = 0;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if (!files.contains(file_of[job]) || !known(day_of(jobs, job))) continue;
    first = std::min(first, day_of(jobs, job));
    last = std::max(last, day_of(jobs, job));
    ++count;
  }
  if (!(last > first)) return {};
  const double gap = (last - first) / (count - 1);
  return {first - gap / 2, last - first + gap};
}

// From the variation between days if there are enough, else as for a Poisson count.
Distribution volume_of(const JobTable& jobs, const JobIndices& runs, Window window,
                       Period history) {
  const auto count = static_cast<double>(runs.size());
  const double mean = count / history.in(unit::month);
  const bool timed = std::ranges::all_of(runs, [&](auto job) { return known(day_of(jobs, job)); });
  if (!timed || !(window.days >= fewest_days && window.days <= most_days)) {
    return Distribution::measured_mean(mean, 1 / std::sqrt(count), std::max(count, 30.0));
  }
  std::vector<double> daily(static_cast<std::size_t>(std::round(window.days)));
  for (const std::size_t job : runs) {
    const double position = (day_of(jobs, job) - window.first_day) / window.days;
    ++daily.at(static_cast<std::size_t>(position * static_cast<double>(daily.size())));
  }
  const MeanEstimate day = pooled_mean(daily);
  return Distribution::measured_mean(mean, day.standard_error / day.mean, day.degrees_of_freedom);
}

}  // namespace

void measure_volume(Evidence& evidence, const MeasuredVolume& request, const Model& model,
                    const JobTable& jobs, const std::vector<NamedRuns>& groups) {
  std::set<std::size_t> distinct;
  for (const CostItem& item : model.options.front().items) {
    if (item.kind != ItemKind::query || !item.job || !item.job->selector) continue;
    const JobIndices& own = groups[evidence.selected[*item.job->selector]].runs;
    distinct.insert(own.begin(), own.end());
  }
  const JobIndices runs(distinct.begin(), distinct.end());
  for (const NamedRuns& group : groups) {
    evidence.volume_shares.push_back(static_cast<double>(group.runs.size()) /
                                     static_cast<double>(runs.size()));
  }

  if (model.volume.given()) return;

  const Window window = window_of(jobs, runs);
  if (!known(request.history) && !(window.days >= 1.0 / 24 && window.days <= most_days)) {
    throw InputError(
        request.origin,
        !known(window.days)       ? "the volume cannot be measured, as the jobs have no times"
        : window.days > most_days ? "the jobs span over ten years, so one has a wrong time"
                                  : "the volume cannot be measured from under an hour of jobs",
        give_history);
  }
  const Period history = known(request.history) ? request.history : unit::day * window.days;
  const double days = history.in(unit::day);
  evidence.volume.distribution = volume_of(jobs, runs, window, history);
  evidence.notes.push_back(
      {"measured-volume",
       fmt::format(
           "The volume is measured: {} in {:.3g} days.{}", counted(runs.size(), "uncached run"),
           days,
           days < fewest_days - 0.1 ? " That is under a week, so it may not be typical." : "")});
}

}  // namespace bqworth
