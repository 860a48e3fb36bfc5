#include "analysis/history/history.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/history/quiet_time.hpp"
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

void choose_rows(History& history, const Bounds& bounds) {
  const JobTable& table = history.table;
  const Span allowed = bounds.span();
  std::size_t outside = 0;
  std::size_t untimed = 0;
  std::size_t seconds = 0;
  for (std::uint32_t row = 0; row < table.size(); ++row) {
    const bool timed = is_timed(table, row);
    if (!timed && (bounds.from || bounds.to)) {
      ++untimed;
      continue;
    }
    const Second end = timed ? second_of(table.end[row]) : 0;
    if (!timed || (second_of(table.start[row]) < allowed.end && end >= allowed.start)) {
      history.running.push_back(row);
    }
    if (table.form[row] == RowForm::second) {
      ++seconds;
    } else if (allowed.holds(end)) {
      history.ended.push_back(row);
    } else {
      ++outside;
    }
  }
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
    return !is_timed(table, row) && table.outcome[row] != Outcome::dry_run &&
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
  if (!period.empty()) {
    Second last = period.end - 1;
    for (const std::uint32_t row : ended) {
      if (is_timed(table, row)) last = std::max(last, second_of(table.end[row]));
    }
    days = days_from(period.start, last);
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

std::size_t History::day_of(std::size_t row) const {
  return is_timed(table, row) ? day_at(second_of(table.end[row])) : days.size();
}

const std::string& History::location(std::size_t row) const {
  return table.location[row].empty() ? home : table.location[row];
}

std::map<std::string, JobRows> History::pools() const {
  std::map<std::string, JobRows> pools;
  std::vector<JobRows*> by_id(table.location.values.size());
  for (const std::uint32_t row : running) {
    if (!has_load(table, row)) continue;
    JobRows*& pool = by_id[table.location.ids[row]];
    if (pool == nullptr) pool = &pools[location(row)];
    pool->push_back(row);
  }
  return pools;
}

}  // namespace bqworth
