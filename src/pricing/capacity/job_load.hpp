// Turns the jobs of a table into demand. The table must have been read with `history_details`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/job_table.hpp"
#include "pricing/capacity/demand.hpp"

namespace bqworth {

// Indexes into a job table, ascending.
using JobRows = std::vector<std::uint32_t>;

// Where the user cuts a history.
struct Bounds {
  std::optional<Second> from;
  std::optional<Second> to;  // the first second that is left out

  Span span() const;
};

inline constexpr Second longest_history = 1100 * seconds_a_day;

inline bool is_timed(const JobTable& table, std::size_t row) {
  return known_time(table.start[row]) && known_time(table.end[row]);
}

// From the first job's start to the last one's end, except where a bound is given. It is empty if
// no job with times lies within the bounds. A period over `longest_history` is an InputError that
// names the row which stands furthest from the rest.
Span period_covered(const JobTable& table, const Bounds& bounds = {});

// Whether the row would take slots from a reservation, and says how many and when.
inline bool has_load(const JobTable& table, std::size_t row) {
  return table.slot_time[row] > SlotTime(0) && table.work[row] != Work::shared_pool &&
         table.form[row] != RowForm::total && is_timed(table, row);
}

// Calls `visit(row, load)` with the timeline's own seconds of each row. Slot time that they do not
// account for is spread evenly over the job.
template <class Visit>
void for_each_load(const JobTable& table, std::span<const std::uint32_t> rows, Visit visit) {
  if (rows.empty()) return;
  auto own = std::ranges::lower_bound(table.timeline, rows.front(), {}, &JobSecond::job);
  for (const std::uint32_t row : rows) {
    if (!has_load(table, row)) continue;
    SlotTime rest = table.slot_time[row];
    for (; own != table.timeline.end() && own->job <= row; ++own) {
      if (own->job != row) continue;
      visit(row, Load{{own->second, own->second + 1},
                      static_cast<SlotMicros>(own->slot_time.count() * 1000)});
      rest = rest - own->slot_time;
    }
    if (rest <= SlotTime(0)) continue;
    for (const Load& load : spread_evenly(rest, table.start[row], table.end[row])) {
      if (load.each > 0) visit(row, load);
    }
  }
}

// More slot time than `most_demand` is an InputError.
Demand demand_of(const JobTable& table, std::span<const std::uint32_t> rows, Span period);
// Of all rows, whatever their location.
Demand demand_of(const JobTable& table, Span period);

}  // namespace bqworth
