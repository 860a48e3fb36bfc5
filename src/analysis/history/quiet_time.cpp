#include "analysis/history/quiet_time.hpp"

#include <algorithm>

#include "core/parallel.hpp"

namespace bqworth {
namespace {

// Exports are made by the day. If a gap like those seen fills the time up to whole days, it did.
Period up_to_whole_days(const QuietTime& quiet) {
  const double active = quiet.active.length().in(unit::day);
  const double first = std::ceil(active);
  const double last = std::floor(active + 1.1 * quiet.longest.length().in(unit::day));
  if (first > last) return quiet.usual;
  const double likely = active + quiet.usual.in(unit::day);
  // A gap as long as a weekend shows a weekly cycle, which only whole weeks weigh fairly.
  const double first_week = 7 * std::ceil(first / 7);
  const double last_week = 7 * std::floor(last / 7);
  const bool weekly = quiet.longest.length() > unit::day * 2 && first_week <= last_week;
  const double days = weekly ? std::clamp(7 * std::round(likely / 7), first_week, last_week)
                             : std::clamp(std::round(likely), first, last);
  return unit::day * (days - active);
}

}  // namespace

QuietTime quiet_time(const JobTable& table, const JobRows& rows, Span period) {
  constexpr Second minute = 60;
  struct Starters {
    Span span;  // from the first start in this minute to the last end of those jobs
    std::uint32_t row = 0;

    void add(const Starters& later) {
      if (later.span.empty()) return;
      span = {span.empty() ? later.span.start : std::min(span.start, later.span.start),
              std::max(span.end, later.span.end)};
      row = later.row;
    }
  };
  const auto add_row = [&](std::vector<Starters>& minutes, std::uint32_t row) {
    const Instant first = table.start[row];
    if (!known_time(first)) return;
    const Instant last = known_time(table.end[row]) ? table.end[row] : first;
    const Second start = std::clamp(second_of(first), period.start, period.end - 1);
    const Second end = std::clamp(second_of(last) + 1, start + 1, period.end);
    minutes[static_cast<std::size_t>((start - period.start) / minute)].add({{start, end}, row});
  };
  const auto count = static_cast<std::size_t>(period.seconds() / minute) + 1;
  const auto minutes = folded(rows, std::vector<Starters>(count), add_row, AddUp(), count);

  QuietTime quiet;
  double squares = 0;
  for (const auto& [span, row] : minutes) {
    if (span.empty()) continue;
    if (quiet.active.empty()) quiet.active = span;
    const Span gap{quiet.active.end, span.start};
    squares += gap.length().count() * gap.length().count();
    if (gap.seconds() > quiet.longest.seconds()) {
      quiet.longest = gap;
      quiet.row_after = row;
    }
    quiet.active.end = std::max(quiet.active.end, span.end);
  }
  quiet.usual = Period(squares / quiet.active.length().count());
  quiet.usual = up_to_whole_days(quiet);
  return quiet;
}

Period export_length(const JobTable& table, const QuietTime& quiet) {
  if (const auto& all = table.unfiltered_span) {
    const Span whole{second_of(all->first), second_of(all->second)};
    if (whole.seconds() > quiet.active.seconds() + seconds_a_day &&
        whole.seconds() <= longest_history)
      return whole.length();
  }
  return quiet.active.length() + quiet.usual;
}

}  // namespace bqworth
