#include "analysis/history/history.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/history/quiet_time.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "pricing/price_list.hpp"

namespace bqworth {
namespace {

// An export of one day seldom has a job in its very first and last hours.
constexpr Period shortest_projected = unit::hour * 20;

// An export covers one location, so one that some jobs name is that of the others too.
std::string home_of(const JobTable& table) {
  std::vector<std::string> named = table.location.values;
  std::erase(named, "");
  return named.size() == 1 ? named.front() : std::string(default_location);
}

std::vector<BillingDay> days_from(Second first, Second last) {
  std::vector<BillingDay> days;
  std::chrono::sys_days date = pacific_date(first);
  for (Second start = pacific_midnight(date); start <= last; start = days.back().span.end) {
    days.push_back({date, {start, pacific_midnight(date + std::chrono::days(1))}});
    date += std::chrono::days(1);
  }
  return days;
}

// What a row is to the period.
struct Standing {
  enum class Kind : std::uint8_t { ended, outside, second, untimed };

  Kind kind = Kind::untimed;
  bool running = false;
};

Standing standing_of(const JobTable& table, std::size_t row, const Bounds& bounds, Span allowed) {
  using Kind = Standing::Kind;
  const Kind if_inside = table.form[row] == RowForm::second ? Kind::second : Kind::ended;
  if (!bounds.from && !bounds.to) return {if_inside, true};
  if (!is_timed(table, row)) return {};
  const Second end = second_of(table.end[row]);
  return {if_inside == Kind::second || allowed.holds(end) ? if_inside : Kind::outside,
          second_of(table.start[row]) < allowed.end && end >= allowed.start};
}

void choose_rows(History& history, const Bounds& bounds) {
  using Kind = Standing::Kind;
  const Span allowed = bounds.span();
  std::vector<Standing> rows(history.table.size());
  std::array<std::size_t, 4> counts{};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row] = standing_of(history.table, row, bounds, allowed);
    if (rows[row].kind != Kind::ended) ++counts[static_cast<std::size_t>(rows[row].kind)];
  }
  history.running = indices_where(rows.size(), [&](std::size_t row) { return rows[row].running; });
  history.ended =
      indices_where(rows.size(), [&](std::size_t row) { return rows[row].kind == Kind::ended; });
  const auto [ended, outside, seconds, untimed] = counts;
  auto& left_out = history.account.left_out;
  if (outside > 0) left_out.push_back({"outside-period", "that ended outside the period", outside});
  if (untimed > 0) left_out.push_back({"no-time", "without a time", untimed});
  if (seconds > 0) left_out.push_back({"summary-second", "counted as seconds of demand", seconds});
}

[[noreturn]] void refuse_no_jobs(const History& history) {
  std::vector<std::string> reasons;
  for (const auto& each : history.account.left_out) {
    reasons.push_back(counted(each.count, each.reason, each.reason));
  }
  throw InputError({}, fmt::format("no job is left to price. Rows left out: {}", listed(reasons)),
                   "Check the export's period, and --from and --to");
}

void settle_projection(History& history, const Bounds& bounds) {
  const JobTable& table = history.table;
  const auto no_projection = [&](std::string_view why) {
    history.account.notes.push_back(
        {"no-projection", fmt::format("No month is projected, as {}.", why)});
  };
  const bool untimed_work = std::ranges::any_of(history.ended, [&](std::uint32_t row) {
    return history.day_of(row) == history.days.size() && table.outcome[row] != Outcome::dry_run &&
           (table.billed[row] > Bytes(0) || table.slot_time[row] > SlotTime(0));
  });
  if (history.period.empty() || untimed_work)
    return no_projection("start and end times are missing");

  const QuietTime quiet = quiet_time(table, history.running, history.period);
  history.active = quiet.active;
  const Period exported = export_length(table, quiet);
  const bool unbounded = !bounds.from && !bounds.to;
  const bool thinned = unbounded && exported != quiet.active.length() + quiet.usual;
  if (history.period.length() < shortest_projected && !thinned) {
    return no_projection("the history is shorter than a day");
  }
  const Second silence = quiet.longest.seconds();
  const bool open = !bounds.from || !bounds.to;
  if (open && !thinned && quiet.has_stray(history.period)) {
    return no_projection(fmt::format(
        "no job ran for {} days, over half the period, before the one at {}. If a time is wrong, "
        "correct it; otherwise give the period with --from and --to",
        silence / seconds_a_day, table.origin(quiet.row_after).text()));
  }
  // A bound stands in a gap between jobs, so the two ends together add one gap if they can.
  history.represents = unbounded ? exported
                       : open
                           ? std::max(history.period.length(), quiet.active.length() + quiet.usual)
                           : history.period.length();
  const Second margin = history.period.seconds() - quiet.active.seconds();
  if (margin > 2 * seconds_a_day) {
    history.account.notes.push_back(
        {"empty-days", fmt::format("The period reaches {} days beyond the first and last job. They "
                                   "count as days without work: check that the export covers them.",
                                   margin / seconds_a_day)});
  }
}

}  // namespace

History::History(const JobTable& jobs, const Bounds& bounds)
    : table(jobs),
      period(period_covered(jobs, bounds)),
      home(home_of(jobs)),
      account(jobs.account) {
  choose_rows(*this, bounds);
  if (running.empty()) refuse_no_jobs(*this);
  day_of_row_.resize(table.size());
  if (!period.empty()) {
    // The last job may end on the stroke of a midnight that the period does not hold.
    const auto later = [](Second& last, Second end) { last = std::max(last, end); };
    const auto add_end = [&](Second& last, std::uint32_t row) {
      if (is_timed(table, row)) later(last, second_of(table.end[row]));
    };
    days = days_from(period.start, folded(ended, period.end - 1, add_end, later));
    static_assert(longest_history / seconds_a_day < 65'000);
    const auto find_days = [&](std::size_t first, std::size_t last) {
      for (std::size_t row = first; row < last; ++row) {
        day_of_row_[row] = static_cast<std::uint16_t>(
            is_timed(table, row) ? day_at(second_of(table.end[row])) : days.size());
      }
    };
    for_each_range(table.size(), find_days, rows_a_thread);
  }
  settle_projection(*this, bounds);
}

std::size_t History::day_at(Second second) const {
  const Second since = std::max(second - days.front().span.start, Second{0});
  std::size_t day = std::min(static_cast<std::size_t>(since / seconds_a_day), days.size() - 1);
  // Summer time moves a midnight by an hour.
  if (day > 0 && second < days[day].span.start) --day;
  if (day + 1 < days.size() && second >= days[day].span.end) ++day;
  return day;
}

std::map<std::string, JobRows> History::pools() const {
  std::map<std::string, JobRows> pools;
  std::vector<JobRows*> by_id(table.location.values.size());
  for (const std::uint32_t row :
       rows_where(running, [&](std::uint32_t each) { return has_load(table, each); })) {
    JobRows*& pool = by_id[table.location.ids[row]];
    if (pool == nullptr) pool = &pools[location(row)];
    pool->push_back(row);
  }
  return pools;
}

}  // namespace bqworth
