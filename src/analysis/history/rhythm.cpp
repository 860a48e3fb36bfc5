#include "analysis/history/rhythm.hpp"

#include <algorithm>
#include <functional>

namespace bqworth {
namespace {

// A silence must occur this often to be part of the rhythm, and not a pause.
constexpr std::size_t recurrences = 3;
// Times are quiet if they have at most this share of the work that their length would give them.
constexpr double quiet_share = 0.05;

// `lengths` are in descending order. Too few silences show nothing longer than a night.
Second longest_recurring(const std::vector<Second>& lengths) {
  if (lengths.size() >= recurrences) return lengths[recurrences - 1];
  return lengths.empty() ? 0 : std::min(lengths.back(), seconds_a_day);
}

Second rounded_up(Second seconds, Second step) { return (seconds + step - 1) / step * step; }

}  // namespace

Rhythm::Rhythm(std::span<const FileActivity* const> files) {
  struct FileBurst {
    const Burst* burst;
    const FileActivity* file;
  };
  std::vector<FileBurst> all;
  for (const FileActivity* file : files) {
    for (const Burst& burst : file->bursts) all.push_back({&burst, file});
  }
  std::ranges::stable_sort(all, {}, [](FileBurst each) { return each.burst->span.start; });

  active_ = all.front().burst->span;
  jobs_before_.push_back(0);
  Second files_go_on_to = active_.start;  // the latest start in the files that have begun
  for (const auto [burst, file] : all) {
    if (const Span silence{active_.end, burst->span.start}; !silence.empty()) {
      silences_.push_back(
          {silence, busy_before(silence.start), files_go_on_to >= silence.end, file, burst->line});
    }
    files_go_on_to = std::max(files_go_on_to, file->bursts.back().span.start);
    active_.end = std::max(active_.end, burst->span.end);
    starts_.push_back(burst->span.start);
    jobs_before_.push_back(jobs_before_.back() + burst->jobs);
  }
  measure_silences();
}

void Rhythm::measure_silences() {
  std::vector<Second> lengths;
  std::vector<Second> inside_files;
  for (const Silence& silence : silences_) {
    lengths.push_back(silence.span.seconds());
    if (silence.inside_a_file) inside_files.push_back(lengths.back());
  }
  std::ranges::sort(lengths, std::greater());
  std::ranges::sort(inside_files, std::greater());
  Second silent = 0;
  for (const Second length : lengths) {
    if (2 * (silent += length) < active_.seconds()) continue;
    typical_ = std::min(length, longest_recurring(lengths));
    break;
  }
  recurring_ = std::max(typical_, longest_recurring(inside_files));
}

Second Rhythm::busy_before(Second moment) const {
  const auto later = std::ranges::lower_bound(silences_, moment, {},
                                              [](const Silence& each) { return each.span.start; });
  if (later == silences_.begin()) return moment - active_.start;
  const Silence& last = *std::prev(later);
  return last.busy_before + Span{last.span.end, moment}.seconds();
}

Rhythm::Echo Rhythm::echo_of(Span span, Second cycle) const {
  const auto jobs_before = [&](Second moment) {
    const auto later = std::ranges::lower_bound(starts_, moment);
    return jobs_before_[static_cast<std::size_t>(later - starts_.begin())];
  };
  Echo echo;
  const Second earliest = (active_.start - span.end) / cycle * cycle;
  for (Second shift = earliest; span.start + shift < active_.end; shift += cycle) {
    const Span same = Span{span.start + shift, span.end + shift}.within(active_);
    if (shift == 0 || same.empty()) continue;
    echo.seconds += same.seconds();
    echo.busy += busy_before(same.end) - busy_before(same.start);
    echo.jobs += jobs_before(same.end) - jobs_before(same.start);
  }
  return echo;
}

bool Rhythm::is_quiet_every(Second cycle, Span span) const {
  if (span.seconds() >= cycle) return false;
  // Work starts and stops at slightly different times.
  const Second margin = std::min(span.seconds() / 8, 3 * seconds_an_hour);
  const Span core{span.start + margin, span.end - margin};
  const Echo echo = echo_of(core, cycle);
  const double most =
      quiet_share * static_cast<double>(echo.seconds) / static_cast<double>(active_.seconds());
  return echo.seconds >= core.seconds() &&
         static_cast<double>(echo.jobs) <= most * static_cast<double>(jobs_before_.back()) &&
         static_cast<double>(echo.busy) <= most * static_cast<double>(busy_before(active_.end));
}

bool Rhythm::is_usual(Span silence) const {
  return silence.seconds() <= std::max(seconds_an_hour, recurring_ + recurring_ / 2) ||
         is_quiet_every(seconds_a_day, silence) || is_quiet_every(seconds_a_week, silence);
}

bool Rhythm::is_unseen(Span silence) const {
  return silence.seconds() < seconds_a_week && echo_of(silence, seconds_a_week).seconds == 0;
}

Span Rhythm::export_around(Span jobs) const {
  // Exports are made by the day, so a silence that can fill the time up to whole days did.
  Second length = jobs.seconds() + typical_;
  const Second fewest_days = rounded_up(jobs.seconds(), seconds_a_day);
  const Second longest = jobs.seconds() + recurring_ + recurring_ / 10;
  const bool nightly = is_quiet_every(seconds_a_day, {jobs.end, jobs.start + fewest_days});
  if (fewest_days <= longest || nightly) {
    const Second most_days = std::max(fewest_days, longest / seconds_a_day * seconds_a_day);
    length =
        std::clamp(rounded_up(length - seconds_a_day / 2, seconds_a_day), fewest_days, most_days);
  }
  // Only whole weeks weigh a quiet weekend fairly.
  const Second weeks = rounded_up(jobs.seconds(), seconds_a_week);
  if (is_quiet_every(seconds_a_week, {jobs.end, std::max(jobs.start + weeks, jobs.end + typical_)}))
    length = weeks;
  const Second start = jobs.start - (length - jobs.seconds()) / 2;
  return {start, start + length};
}

}  // namespace bqworth
