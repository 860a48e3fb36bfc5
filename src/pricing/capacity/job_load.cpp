#include "pricing/capacity/job_load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/parallel.hpp"

namespace bqworth {
namespace {

[[noreturn]] void refuse_length(const Origin& origin, std::string_view what, Span span,
                                const Fix& fix) {
  throw InputError(origin,
                   fmt::format("{} from {} to {}, which is over the limit of {} days", what,
                               moment_text(span.start), moment_text(span.end),
                               fmt::group_digits(longest_history / seconds_a_day)),
                   fix);
}

Span checked_run(const JobTable& table, std::size_t row) {
  const Span run = seconds_touched(table.start[row], table.end[row]);
  if (run.seconds() > longest_history) {
    refuse_length(table.origin(row), "this job runs", run, "Correct its times, or remove it");
  }
  if (run.start < 0) {
    throw InputError(table.origin(row), "this job starts at " + moment_text(run.start),
                     {"Correct its time, or leave it out", {{Parameter::from}}});
  }
  return run;
}

[[noreturn]] void refuse_stray(const JobTable& table, JobRows rows, Span period) {
  std::ranges::sort(rows, {}, [&](std::uint32_t row) { return table.start[row]; });
  const Instant middle = table.start[rows[rows.size() / 2]];
  const bool early = middle - table.start[rows.front()] >= table.start[rows.back()] - middle;
  refuse_length(table.origin(early ? rows.front() : rows.back()),
                "this job stretches the history to run", period,
                {"Correct its time, or leave it out", {{early ? Parameter::from : Parameter::to}}});
}

}  // namespace

Span Bounds::span() const {
  return {from.value_or(std::numeric_limits<Second>::min()),
          to.value_or(std::numeric_limits<Second>::max())};
}

Span period_covered(const JobTable& table, const Bounds& bounds) {
  const Span allowed = bounds.span();
  const auto is_inside = [&](std::size_t row) {
    return is_timed(table, row) && second_of(table.start[row]) < allowed.end &&
           second_of(table.end[row]) >= allowed.start;
  };
  const auto widen = [](std::optional<Span>& all, const std::optional<Span>& run) {
    if (run) all = all ? Span{std::min(all->start, run->start), std::max(all->end, run->end)} : run;
  };
  const auto add_rows = [&](std::optional<Span>& all, std::size_t first, std::size_t last) {
    Span span{allowed.end, allowed.start};
    for (std::size_t row = first; row < last; ++row) {
      if (!is_inside(row)) continue;
      const Span run = checked_run(table, row);
      span = {std::min(span.start, run.start), std::max(span.end, run.end)};
    }
    if (span.start < allowed.end) all = span;
  };
  const auto inside = folded_ranges(table.size(), std::optional<Span>(), add_rows, widen);
  if (!inside) return {};
  const Span jobs = inside->within(allowed);
  if (jobs.seconds() > longest_history)
    refuse_stray(table, indices_where(table.size(), is_inside), jobs);
  const Second start = bounds.from.value_or(jobs.start);
  const Span period{start, bounds.to.value_or(std::max(jobs.end, start + 1))};
  if (period.seconds() > longest_history) {
    refuse_length({}, "the period runs", period,
                  {"Give dates closer to the jobs", {{Parameter::from}, {Parameter::to}}});
  }
  return period;
}

Demand demand_of(const JobTable& table, std::span<const std::uint32_t> rows, Span period) {
  SlotTime total(0);
  for (const std::uint32_t row : rows) {
    if (!has_load(table, row) || (total += table.slot_time[row]) <= most_demand) continue;
    throw InputError(table.origin(row),
                     fmt::format("with this job's {} slot-ms, the history has over a billion "
                                 "slot-hours, which is more than can be replayed",
                                 table.slot_time[row].count()),
                     "Check the unit of the slot time");
  }
  const auto add_rows = [&](DemandBuilder& builder, std::size_t first, std::size_t last) {
    for_each_load(table, rows.subspan(first, last - first),
                  [&](std::uint32_t, const Load& load) { builder.add(load); });
  };
  const auto merge = [](DemandBuilder& all, DemandBuilder& later) { all.add(std::move(later)); };
  return folded_ranges(rows.size(), DemandBuilder(period), add_rows, merge).finish();
}

Demand demand_of(const JobTable& table, Span period) {
  JobRows rows(table.size());
  std::iota(rows.begin(), rows.end(), 0U);
  return demand_of(table, rows, period);
}

}  // namespace bqworth
