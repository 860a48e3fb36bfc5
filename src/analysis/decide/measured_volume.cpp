#include "analysis/decide/measured_volume.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "analysis/history/quiet_time.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

constexpr double ms_a_day = 86'400'000;
constexpr double fewest_days = 7;  // that show the weekly cycle

constexpr const char* give_history =
    "Give the time that the jobs cover, such as history = \"30 days\"";

double day_of(const JobTable& jobs, std::size_t job) {
  return jobs.start[job].time_since_epoch().count() / ms_a_day;
}

struct Window {
  double first_day = unknown;
  double days = unknown;
  double longest_gap = 0;
  bool has_stray = false;
};

// That of the export: of every job in the files that hold the runs.
Window window_of(const JobTable& jobs, const JobIndices& runs) {
  const Packed<std::uint32_t>& file_of = jobs.column({JobKey::Kind::file, ""}).cells.ids;
  std::set<std::uint32_t> files;
  for (const std::size_t job : runs) files.insert(file_of[job]);
  JobRows rows;
  for (std::uint32_t job = 0; job < jobs.size(); ++job) {
    if (files.contains(file_of[job]) && known_time(jobs.start[job])) rows.push_back(job);
  }
  if (rows.empty()) return {};
  const std::uint32_t first = std::ranges::min(rows, {}, [&](auto job) { return jobs.start[job]; });
  Span period{second_of(jobs.start[first]), 0};
  for (const std::uint32_t job : rows)
    period.end = std::max(
        period.end, second_of(known_time(jobs.end[job]) ? jobs.end[job] : jobs.start[job]) + 1);
  const double spanned = period.length().in(unit::day);
  if (period.seconds() > longest_history) return {unknown, spanned, spanned, true};
  const QuietTime quiet = quiet_time(jobs, rows, period);
  const double days = export_length(jobs, quiet).in(unit::day);
  return {day_of(jobs, first) - (days - spanned) / 2, days, quiet.longest.length().in(unit::day),
          quiet.has_stray(period)};
}

Period history_of(const MeasuredVolume& request, Window window) {
  if (known(request.history)) {
    const double spanned = window.days - window.longest_gap;
    if (window.has_stray || !(request.history.in(unit::day) < 0.9 * spanned))
      return request.history;
    throw InputError(
        request.origin,
        fmt::format("the jobs span {:.3g} days, which is longer than the history given", spanned),
        "Correct history, or remove it");
  }
  if (window.days >= 1.0 / 24 && !window.has_stray) return unit::day * window.days;
  throw InputError(
      request.origin,
      !known(window.days) ? "the volume cannot be measured, as the jobs have no times"
      : window.has_stray
          ? fmt::format("the volume is unclear, as no job ran for {:.0f} days", window.longest_gap)
          : "the volume cannot be measured from under an hour of jobs",
      give_history);
}

// From the variation between days if there are enough, else as for a Poisson count.
Distribution volume_of(const JobTable& jobs, const JobIndices& runs, Window window,
                       Period history) {
  const auto count = static_cast<double>(runs.size());
  const double mean = count / history.in(unit::month);
  const bool timed = std::ranges::all_of(runs, [&](auto job) { return known(day_of(jobs, job)); });
  if (!timed || window.has_stray || !(window.days > fewest_days - 0.5)) {
    return Distribution::measured_mean(mean, 1 / std::sqrt(count), std::max(count, 30.0));
  }
  std::vector<double> daily(static_cast<std::size_t>(std::round(window.days)));
  for (const std::size_t job : runs) {
    const double position = (day_of(jobs, job) - window.first_day) / window.days;
    ++daily[std::min(
        static_cast<std::size_t>(std::max(position, 0.0) * static_cast<double>(daily.size())),
        daily.size() - 1)];
  }
  const MeanEstimate day = pooled_mean(daily);
  return Distribution::measured_mean(mean, day.standard_error / day.mean, day.degrees_of_freedom);
}

}  // namespace

void measure_volume(Evidence& evidence, const MeasuredVolume& request, const JobTable& jobs,
                    const JobIndices& runs) {
  const Window window = window_of(jobs, runs);
  const Period history = history_of(request, window);
  const double days = history.in(unit::day);
  const std::string seen =
      fmt::format("{} in {:.3g} days", counted(runs.size(), "uncached run"), days);
  evidence.volume.distribution = volume_of(jobs, runs, window, history);
  evidence.volume_is_brief = !known(request.history) && days < fewest_days - 0.5;
  if (!evidence.volume_is_brief) {
    evidence.notes.push_back(
        {"measured-volume", fmt::format("The volume is measured: {} (workload.history).", seen)});
    return;
  }
  evidence.volume.distribution = Distribution::single_run(evidence.volume.mean().count());
  evidence.notes.push_back(
      {"measured-volume",
       fmt::format("The volume is measured: {}. Under a week misses the weekly cycle, so it has no "
                   "band. Export more, or give workload.history if those days are typical.",
                   seen),
       Note::Kind::doubt});
}

}  // namespace bqworth
