#include "analysis/history/history.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/job_table.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "pricing/capacity/job_load.hpp"
#include "pricing/price_list.hpp"

namespace bqworth {
namespace {

// An export of one day seldom has a job in its very first and last hours.
constexpr Period shortest_projected = unit::hour * 20;

constexpr const char* outside_period = "outside-period";

// The location for jobs that name none. An export covers one location, so if the other jobs all
// name the same one, it is theirs too.
std::string home_of(const JobTable& table) {
  std::vector<std::string> named = table.location.values;
  std::erase(named, "");
  return named.size() == 1 ? named.front() : std::string(default_location);
}

// A file without locations cannot take that of another project's export.
void refuse_borrowed_location(const History& history) {
  if (history.home == default_location) return;
  const auto& files = history.table.activity;
  const auto has_no_location = [&](const JobScope& scope) {
    const auto shows_it = [&](const FileActivity& file) {
      return std::ranges::any_of(file.scopes, [&](const JobScope& other) {
        return !other.location.empty() && (scope.project.empty() || other.project == scope.project);
      });
    };
    return scope.location.empty() && std::ranges::none_of(files, shows_it);
  };
  for (const FileActivity& file : files) {
    if (file.scopes.empty() || !std::ranges::all_of(file.scopes, has_no_location)) continue;
    throw InputError(
        {file.name},
        fmt::format("these jobs name no location, and those of another project ran in {}",
                    history.home),
        "Export the column location too, or price each file apart");
  }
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

// Whether a row ran in the period, and whether it is billed in it.
struct RowPlace {
  enum class Kind : std::uint8_t { ended, outside, second, untimed };

  Kind kind = Kind::untimed;
  bool running = false;
};

RowPlace place_of(const JobTable& table, std::size_t row, const Bounds& bounds, Span allowed) {
  using Kind = RowPlace::Kind;
  const Kind if_inside = table.form[row] == RowForm::second ? Kind::second : Kind::ended;
  if (!bounds.from && !bounds.to) return {if_inside, true};
  if (!is_timed(table, row)) return {};
  const Second end = second_of(table.end[row]);
  return {if_inside == Kind::second || allowed.holds(end) ? if_inside : Kind::outside,
          second_of(table.start[row]) < allowed.end && end >= allowed.start};
}

void choose_rows(History& history, const Bounds& bounds) {
  using Kind = RowPlace::Kind;
  const Span allowed = bounds.span();
  std::vector<RowPlace> rows(history.table.size());
  std::array<std::size_t, 4> counts{};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row] = place_of(history.table, row, bounds, allowed);
    if (rows[row].kind != Kind::ended) ++counts[static_cast<std::size_t>(rows[row].kind)];
  }
  history.running = indices_where(rows.size(), [&](std::size_t row) { return rows[row].running; });
  history.ended =
      indices_where(rows.size(), [&](std::size_t row) { return rows[row].kind == Kind::ended; });
  const auto [ended, outside, seconds, untimed] = counts;
  auto& left_out = history.account.left_out;
  if (outside > 0) left_out.push_back({outside_period, "that ended outside the period", outside});
  if (untimed > 0) left_out.push_back({"no-time", "without a time", untimed});
  if (seconds > 0) left_out.push_back({"summary-second", "counted as seconds of demand", seconds});
}

[[noreturn]] void refuse_no_jobs(const History& history) {
  std::vector<std::string> reasons;
  for (const auto& each : history.account.left_out) {
    reasons.push_back(counted(each.count, each.reason, each.reason));
  }
  throw InputError(
      {}, fmt::format("no job is left to price. Rows left out: {}", listed(reasons)),
      {"Check the export's period against the dates given", {{Parameter::from}, {Parameter::to}}});
}

std::optional<CutJobs> jobs_cut(const History& history) {
  constexpr double tolerable_share = 0.05;  // of the slot time in the period
  const JobTable& table = history.table;
  const Span period = history.period;
  CutJobs cut;
  SlotTime inside(0);
  SlotTime of_ended(0);
  for (const std::uint32_t row : history.running) {
    if (!has_load(table, row) || table.form[row] != RowForm::job) continue;
    const Span run = seconds_touched(table.start[row], table.end[row]);
    const bool ends_later = !std::ranges::binary_search(history.ended, row);
    inside += table.slot_time[row] * run.within(period).length().in(run.length());
    if (!ends_later) of_ended += table.slot_time[row];
    cut.jobs += ends_later || run.start < period.start ? 1 : 0;
    cut.ending_later += ends_later ? 1 : 0;
  }
  const bool tilts = std::abs(of_ended.in(inside)-1) > tolerable_share;
  return cut.jobs > 0 && tilts ? std::optional(cut) : std::nullopt;
}

// Where the dates cut through jobs, those that end later count as jobs with unknown bytes.
void count_cut_jobs(History& history) {
  if (!history.cut) return;
  auto& left_out = history.account.left_out;
  for (InputAccount::LeftOut& each : left_out) {
    if (each.id == outside_period) each.count -= history.cut->ending_later;
  }
  std::erase_if(left_out, [](const InputAccount::LeftOut& each) { return each.count == 0; });
}

// A clause to follow "as"; empty if a month can be projected.
std::string obstacle_to_projection(const History& history) {
  const JobTable& table = history.table;
  const bool untimed_work = std::ranges::any_of(history.ended, [&](std::uint32_t row) {
    return history.day_of(row) == history.days.size() && table.outcome[row] != Outcome::dry_run &&
           (table.billed[row] > Bytes(0) || table.slot_time[row] > SlotTime(0));
  });
  if (history.period.empty() || untimed_work) return "start and end times are missing";
  if (!history.coverage.obstacle.empty()) return history.coverage.obstacle;
  if (history.coverage.length() < shortest_projected) return "the history is shorter than a day";
  return history.cut ? "the dates cut through much of the work" : "";
}

}  // namespace

History::History(JobTable jobs, const Bounds& bounds)
    : jobs_(std::make_unique<JobTable>(std::move(jobs))),
      table(*jobs_),
      period(period_covered(table, bounds)),
      home(home_of(table)),
      account(table.account) {
  refuse_borrowed_location(*this);
  choose_rows(*this, bounds);
  if (running.empty()) refuse_no_jobs(*this);
  coverage = coverage_of(table, running, bounds);
  append(account.notes, coverage.notes);
  if (!period.empty() && !coverage.stretches.empty())
    period = period.within({coverage.stretches.front().start, coverage.stretches.back().end});
  if (bounds.from || bounds.to) cut = jobs_cut(*this);
  count_cut_jobs(*this);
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
  if (const std::string obstacle = obstacle_to_projection(*this); obstacle.empty()) {
    represents = coverage.length();
  } else {
    Note& note = account.notes.emplace_back(
        Note{"no-projection", fmt::format("No month is projected, as {}.", obstacle)});
    if (!period.empty() && obstacle == coverage.obstacle)
      note.fix = {"If no time is wrong, choose days that every file covers",
                  {{Parameter::from}, {Parameter::to}}};
  }
}

const std::string& History::location(std::size_t row) const {
  return location_named(table.location[row]);
}

History::History(History&&) noexcept = default;
History::~History() = default;

bool History::may_lack_jobs() const {
  return std::ranges::count(table.account.notes, Note::Kind::doubt, &Note::kind) > 0;
}

BilledTime History::billed_time() const {
  BilledTime time(period);
  for (std::size_t i = 1; i < coverage.stretches.size(); ++i) {
    const Span hole{coverage.stretches[i - 1].end, coverage.stretches[i].start};
    time.holes.push_back(hole.within(period));
  }
  return time;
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
