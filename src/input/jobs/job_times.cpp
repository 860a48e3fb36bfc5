#include "input/jobs/job_times.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

namespace bqworth::jobs {
namespace {

using namespace std::chrono_literals;

// Beyond this length, the lost fractions of a job's times hardly change what it costs.
constexpr auto longest_restored = 10s;

bool took_no_time(const JobTable& table, std::size_t row) {
  return table.start[row] == table.end[row] && table.slot_time[row] > SlotTime(0) &&
         table.form[row] == RowForm::job;
}

// A spreadsheet writes a time that it has cut with zeros. Work done in no time gives that away.
TimeGrain grain_shown_by(const JobTable& table, Draft::Rows rows) {
  TimeGrain grain = TimeGrain::minute;
  bool any_instant = false;
  for (std::size_t row = rows.first; row < rows.last && grain != TimeGrain::fine; ++row) {
    for (const Instant time : {table.start[row], table.end[row]}) {
      const double ms = time.time_since_epoch().count();
      if (std::fmod(ms, 60'000) > 0) grain = std::min(grain, TimeGrain::second);
      if (std::fmod(ms, 1000) > 0) grain = TimeGrain::fine;
    }
    any_instant = any_instant || took_no_time(table, row);
  }
  return any_instant ? grain : TimeGrain::fine;
}

// Left on whole seconds, short jobs would fill whole seconds that they really only touched, and
// cost up to 13% too much or too little. The fractions depend only on the job, so that every run
// gives the same bill.
void restore_fractions(JobTable& table, std::size_t row) {
  const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
  const std::uint64_t seed = bits(table.start[row].time_since_epoch().count()) / 4096 * 1'000'003 +
                             bits(table.slot_time[row].count()) / 4096 % 999'983;
  std::minstd_rand random(static_cast<std::uint32_t>(seed % 2'147'483'629));
  random.discard(2);
  const auto fraction = [&] { return Instant::duration(static_cast<double>(random() % 1000)); };
  const Instant::duration first = fraction();
  const Instant start = table.start[row] + first;
  // A job keeps its length, which is right on average, unless that is none.
  const Instant end = table.end[row] + (table.end[row] > table.start[row] ? first : fraction());
  table.start.set(row, std::min(start, end));
  table.end.set(row, std::max(start, end));
}

// It may have run for months before the other jobs, which says nothing of the time that they cover.
void fit_continuous_queries(Draft& draft, Draft::Rows rows) {
  JobTable& table = draft.table;
  std::vector<std::size_t> continuous;
  for (std::size_t row = rows.first; row < rows.last; ++row) {
    if (table.features[row].has(Feature::continuous_query)) continuous.push_back(row);
  }
  if (continuous.empty()) return;
  Instant first = unknown_instant;
  Instant last = unknown_instant;
  for (std::size_t row = rows.first; row < rows.last; ++row) {
    if (!known_time(last) || table.end[row] > last) last = table.end[row];
    if (std::ranges::binary_search(continuous, row) || !known_time(table.start[row])) continue;
    if (!known_time(first) || table.start[row] < first) first = table.start[row];
  }
  for (const std::size_t row : continuous) {
    const Instant start = table.start[row];
    if (draft.roles[row].still_running && last > start) table.end.set(row, last);
    const Instant end = table.end[row];
    if (!(start + 24h < first && first < end)) continue;
    table.slot_time.set(row, table.slot_time[row] * ((end - first) / (end - start)));
    table.start.set(row, first);
  }
}

}  // namespace

void settle_times(Draft& draft) {
  JobTable& table = draft.table;
  for (std::size_t file = 0; file < draft.files.size(); ++file) {
    const Draft::Rows rows = draft.rows_of(file);
    fit_continuous_queries(draft, rows);
    const TimeGrain shown = grain_shown_by(table, rows);
    for (std::size_t row = rows.first; row < rows.last; ++row) {
      const TimeGrain written = table.time_grain[row];
      TimeGrain grain = std::max(written, shown);
      if (grain == TimeGrain::fine && took_no_time(table, row) &&
          table.slot_time[row] > unit::slot_second)
        grain = TimeGrain::minute;  // its end is not its own
      if (grain == TimeGrain::fine || table.form[row] != RowForm::job) continue;
      if (grain != written) table.time_grain.set(row, grain);
      if (grain == TimeGrain::second && table.end[row] - table.start[row] <= longest_restored)
        restore_fractions(table, row);
    }
  }
}

}  // namespace bqworth::jobs
