#include "analysis/history/rhythm.hpp"

#include <algorithm>
#include <functional>

namespace bqworth {
namespace {

// A silence must occur this often to be part of the rhythm, and not a pause.
constexpr std::size_t recurrences = 3;
// Times are quiet if they have at most this share of the work that their length would give them.
constexpr double quiet_share = 0.05;

constexpr Second longest_night = 30 * seconds_an_hour;

// `lengths` are in descending order. Too few silences show nothing longer than a night.
Second longest_recurring(const std::vector<Second>& lengths) {
  if (lengths.size() >= recurrences) return lengths[recurrences - 1];
  return lengths.empty() ? 0 : std::min(lengths.back(), seconds_a_day);
}

Second rounded_up(Second seconds, Second step) { return (seconds + step - 1) / step * step; }

// Whether it holds noon of a Saturday or Sunday, in UTC.
bool holds_a_weekend_day(Span span) {
  constexpr Second first_saturday = 2 * seconds_a_day + 12 * seconds_an_hour;  // of 1970
  const auto holds_next = [&](Second noon) {
    return span.holds(noon + rounded_up(span.start - noon, seconds_a_week));
  };
  return holds_next(first_saturday) || holds_next(first_saturday + seconds_a_day);
}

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
  has_holes_ = std::ranges::any_of(silences_, [&](const Silence& each) { return is_hole(each); });
  if (has_holes_) typical_ = std::min(typical_, std::max(inside_files_, seconds_a_day));
}

// With only one weekend in the files, its place in the week is the evidence.
bool Rhythm::is_weekend(Span silence) const {
  const auto is_another_long_one = [&](const Silence& other) {
    return other.inside_a_file && other.span.seconds() > longest_night &&
           other.span.start != silence.start;
  };
  const bool only_one = silence.seconds() < 3 * seconds_a_day + 6 * seconds_an_hour &&
                        echo_of(silence, seconds_a_week).seconds < silence.seconds() / 2 &&
                        std::ranges::none_of(silences_, is_another_long_one);
  return holds_a_weekend_day(silence) && (only_one || is_quiet_every(seconds_a_week, silence));
}

void Rhythm::measure_silences() {
  std::vector<Second> lengths;
  std::vector<Second> inside_files;
  Second other_time = active_.seconds();
  for (const Silence& silence : silences_) {
    const Second length = silence.span.seconds();
    if (length > longest_night && is_weekend(silence.span)) {
      if (weekend_.empty() || length < weekend_.seconds()) weekend_ = silence.span;
      other_time -= length;
      continue;
    }
    lengths.push_back(length);
    if (silence.inside_a_file) inside_files.push_back(length);
  }
  std::ranges::sort(lengths, std::greater());
  std::ranges::sort(inside_files, std::greater());
  inside_files_ = longest_recurring(inside_files);
  Second silent = 0;
  for (const Second length : lengths) {
    if (2 * (silent += length) < other_time) continue;
    typical_ = std::min(length, longest_recurring(lengths));
    break;
  }
  // Three short batches at equal distances show a cycle too.
  if (lengths.size() >= 2 && 11 * lengths[1] >= 10 * lengths[0] && 8 * lengths[1] >= 3 * other_time)
    typical_ = lengths[1];
  // A weekend's silence is its whole days and one night. A longer one is no weekend.
  const Second night = std::min(typical_, seconds_a_day);
  const Second days = rounded_up(weekend_.seconds() - night - seconds_a_day / 2, seconds_a_day);
  const Second start = weekend_.start + (weekend_.seconds() - days) / 2;
  weekend_ = !weekend_.empty() && days <= 3 * seconds_a_day ? Span{start, start + days} : Span();
}

bool Rhythm::is_nightly() const {
  const auto is_a_day = [](const Silence& each) {
    return each.span.seconds() > 12 * seconds_an_hour && each.span.seconds() <= longest_night;
  };
  Second shortest = longest_night;
  Second longest = 0;
  for (const Silence& each : silences_) {
    if (!is_a_day(each)) continue;
    shortest = std::min(shortest, each.span.seconds());
    longest = std::max(longest, each.span.seconds());
  }
  return longest > 0 && longest - shortest <= 3 * seconds_an_hour;
}

std::size_t Rhythm::jobs_before(Second moment) const {
  const auto later = std::ranges::lower_bound(starts_, moment);
  return jobs_before_[static_cast<std::size_t>(later - starts_.begin())];
}

Second Rhythm::busy_before(Second moment) const {
  const auto later = std::ranges::lower_bound(silences_, moment, {},
                                              [](const Silence& each) { return each.span.start; });
  if (later == silences_.begin()) return moment - active_.start;
  const Silence& last = *std::prev(later);
  return last.busy_before + Span{last.span.end, moment}.seconds();
}

Rhythm::Echo Rhythm::echo_of(Span span, Second cycle) const {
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
         static_cast<double>(echo.jobs) <= most * static_cast<double>(jobs()) &&
         static_cast<double>(echo.busy) <= most * static_cast<double>(busy_before(active_.end));
}

bool Rhythm::is_usual(Span silence) const {
  return silence.seconds() <=
             std::max({seconds_an_hour, typical_ * 3 / 2, inside_files_ * 3 / 2}) ||
         is_quiet_every(seconds_a_day, silence) || is_quiet_every(seconds_a_week, silence);
}

// Files that are missing in a pattern leave silences that recur too, so those are no evidence.
bool Rhythm::is_hole(const Silence& silence) const {
  const Second night = std::max(inside_files_, std::min(typical_, seconds_a_day));
  return !silence.inside_a_file &&
         silence.span.seconds() > std::max(seconds_an_hour, night * 3 / 2) &&
         !is_quiet_every(seconds_a_day, silence.span) && !is_weekend(silence.span);
}

bool Rhythm::may_be_idle(Span margin) const {
  if (is_usual(margin)) return true;
  // Other weeks have work at these times.
  if (margin.seconds() >= seconds_a_week || echo_of(margin, seconds_a_week).seconds > 0)
    return false;
  const bool shows_a_day = active_.seconds() >= 20 * seconds_an_hour;
  const Second days_off = holds_a_weekend_day(margin) ? 2 * seconds_a_day : 0;
  return !shows_a_day ||
         margin.seconds() <= days_off + std::min(typical_, seconds_a_day) + 12 * seconds_an_hour;
}

Second Rhythm::weighted_length(std::span<const Span> spans) const {
  Second working = 0;
  for (const Span span : spans) {
    working += span.seconds();
    const Second earliest = (span.start - weekend_.end) / seconds_a_week * seconds_a_week;
    for (Second shift = earliest; !weekend_.empty() && weekend_.start + shift < span.end;
         shift += seconds_a_week)
      working -= Span{weekend_.start + shift, weekend_.end + shift}.within(span).seconds();
  }
  return working * seconds_a_week / (seconds_a_week - weekend_.seconds());
}

Span Rhythm::export_around(Span jobs) const {
  // Exports are made by the day, so a silence that can fill the time up to whole days did.
  Second length = jobs.seconds() + typical_;
  const Second fewest_days = rounded_up(jobs.seconds(), seconds_a_day);
  const Second longest = jobs.seconds() + std::max(typical_, inside_files_) * 11 / 10;
  const bool nightly = is_quiet_every(seconds_a_day, {jobs.end, jobs.start + fewest_days});
  if (fewest_days <= longest || nightly) {
    const Second most_days = std::max(fewest_days, longest / seconds_a_day * seconds_a_day);
    length =
        std::clamp(rounded_up(length - seconds_a_day / 2, seconds_a_day), fewest_days, most_days);
  }
  // Days that are quiet in the other weeks were in the export too.
  const Second weeks = rounded_up(jobs.seconds(), seconds_a_week);
  const Span after{jobs.end, std::max(jobs.start + weeks, jobs.end + typical_)};
  if (is_quiet_every(seconds_a_week, after) && (!has_holes_ || holds_a_weekend_day(after)))
    length = weeks;
  const Second start = jobs.start - (length - jobs.seconds()) / 2;
  return {start, start + length};
}

}  // namespace bqworth
