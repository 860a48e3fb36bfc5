// Turns the jobs of a table into demand. The table must have been read with `history_details`.
#pragma once

#include <cstdint>
#include <span>

#include "core/job_table.hpp"
#include "pricing/capacity/demand.hpp"
#include "pricing/capacity/job_rows.hpp"

namespace bqworth {

inline bool is_timed(const JobTable& table, std::size_t row) {
  return known_time(table.start[row]) && known_time(table.end[row]);
}

// From the first job's start to the last one's end, except where a bound is given. It is empty if
// no job with times lies within the bounds. A period over `longest_history` is an InputError that
// names the row which stands furthest from the rest.
Span period_covered(const JobTable& table, const Bounds& bounds = {});

// Whether the row's times show which seconds it ran in. Times that are rounded to the minute do
// so only for a long job.
inline bool has_usable_times(const JobTable& table, std::size_t row) {
  constexpr std::chrono::minutes long_job(20);
  return is_timed(table, row) && (table.time_grain[row] != TimeGrain::minute ||
                                  table.end[row] - table.start[row] >= long_job);
}

// Whether the row would take slots from a reservation, and says how many and when.
inline bool has_load(const JobTable& table, std::size_t row) {
  return table.slot_time[row] > SlotTime(0) && table.work[row] != Work::shared_pool &&
         table.form[row] != RowForm::total && has_usable_times(table, row);
}

// Calls `visit(row, load)` with each row's slot time, as finely as it is known: by the seconds of a
// timeline, between the job's own samples of its progress, or else evenly from start to end.
template <class Visit>
void for_each_load(const JobTable& table, std::span<const std::uint32_t> rows, Visit visit) {
  if (rows.empty()) return;
  auto second = std::ranges::lower_bound(table.timeline, rows.front(), {}, &JobSecond::job);
  auto sample = std::ranges::lower_bound(table.progress, rows.front(), {}, &JobProgress::job);
  for (const std::uint32_t row : rows) {
    if (!has_load(table, row)) continue;
    const Instant start = table.start[row];
    const Instant end = table.end[row];
    const SlotTime whole = table.slot_time[row];
    SlotTime done(0);
    const auto spread_up_to = [&](SlotTime total, Instant from, Instant to) {
      if (total <= done) return;
      for (const Load& load : spread_evenly(total - done, from, to)) {
        if (load.each > 0) visit(row, load);
      }
      done = total;
    };
    for (; second != table.timeline.end() && second->job <= row; ++second) {
      if (second->job != row) continue;
      visit(row, Load{{second->second, second->second + 1},
                      static_cast<SlotMicros>(second->slot_time.count() * 1000)});
      done += second->slot_time;
    }
    Instant reached = start;
    for (; sample != table.progress.end() && sample->job <= row; ++sample) {
      const Instant then = std::min(start + Instant::duration(sample->elapsed.count()), end);
      if (sample->job != row || then <= reached) continue;
      spread_up_to(std::min(sample->slot_time, whole), reached, then);
      reached = then;
    }
    // Slot time that the samples miss was used after the last one, unless that left it no time.
    spread_up_to(whole, end - reached >= std::chrono::seconds(1) ? reached : start, end);
  }
}

// The demand of those rows. More slot time than `most_demand` is an InputError.
Demand demand_of(const JobTable& table, std::span<const std::uint32_t> rows, Span period);
// The demand of all rows, whatever their location.
Demand demand_of(const JobTable& table, Span period);

}  // namespace bqworth
