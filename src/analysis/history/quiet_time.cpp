#include "analysis/history/quiet_time.hpp"

#include <algorithm>

namespace bqworth {

QuietTime quiet_time(const JobTable& table, const JobRows& rows, Span period) {
  constexpr Second minute = 60;
  struct Starters {
    Span span;  // from the first start in this minute to the last end of those jobs
    std::uint32_t row = 0;
  };
  std::vector<Starters> minutes(static_cast<std::size_t>(period.seconds() / minute) + 1);
  for (const std::uint32_t row : rows) {
    if (!known_time(table.start[row])) continue;
    const Instant last = known_time(table.end[row]) ? table.end[row] : table.start[row];
    const Second start = std::clamp(second_of(table.start[row]), period.start, period.end - 1);
    const Second end = std::clamp(second_of(last) + 1, start + 1, period.end);
    auto& [span, any_row] = minutes[static_cast<std::size_t>((start - period.start) / minute)];
    span = {span.empty() ? start : std::min(span.start, start), std::max(span.end, end)};
    any_row = row;
  }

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
