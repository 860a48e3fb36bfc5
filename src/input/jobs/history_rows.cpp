#include "input/jobs/history_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <tuple>

#include "core/calendar.hpp"
#include "input/jobs/records/fault.hpp"

namespace bqworth::jobs {
namespace {

// Source: Google's page on editions, and on monitoring materialized views for the job id.
std::optional<Feature> feature_of(const JobRecord& record) {
  const std::string_view statement = record.text(Field::statement_type);
  if (statement == "CREATE_MODEL") return Feature::ml;
  if (statement == "CREATE_SEARCH_INDEX") return Feature::search_index;
  if (statement == "CREATE_VECTOR_INDEX") return Feature::vector_index;
  const bool refresh =
      record.text(Field::job_id).find("materialized_view_refresh") != std::string_view::npos;
  if (refresh || statement == "CREATE_MATERIALIZED_VIEW") return Feature::materialized_view;
  return std::nullopt;
}

void refuse_mixed_forms(const Draft& draft) {
  const Packed<RowForm>& forms = draft.table.form;
  const auto change = std::adjacent_find(forms.begin(), forms.end(), [](RowForm a, RowForm b) {
    return (a == RowForm::job) != (b == RowForm::job);
  });
  if (change == forms.end()) return;
  throw InputError(draft.origin(static_cast<std::size_t>(change - forms.begin()) + 1),
                   "a summary (rows with a job_count) and single jobs meet here, and a job in "
                   "both would count twice",
                   "Give the summary or the jobs, not both");
}

void order_seconds(Draft& draft, const JobIndex& index) {
  std::vector<JobSecond>& timeline = draft.table.timeline;
  for (JobSecond& each : timeline) {
    Fate& fate = draft.fates[each.job];
    if (fate != Fate::repeated) continue;
    fate = Fate::job_second;
    each.job = index.find(draft.ids[each.job], each.job).value_or(each.job);
  }
  // Of two records of one second the larger comes first: the other was taken while it ran.
  std::ranges::sort(timeline, [](const JobSecond& a, const JobSecond& b) {
    return std::tuple(a.job, a.second, b.slot_time) < std::tuple(b.job, b.second, a.slot_time);
  });
  const auto repeats =
      std::unique(timeline.begin(), timeline.end(), [](const JobSecond& a, const JobSecond& b) {
        return a.job == b.job && a.second == b.second;
      });
  timeline.erase(repeats, timeline.end());
}

Instant instant_at(Second second) { return std::chrono::sys_seconds(std::chrono::seconds(second)); }

}  // namespace

void check_timeline_row(const JobRecord& record) {
  if (!record.has(Field::timeline) && !record.has(Field::period_start)) return;
  if (record.has(Field::job_id) && record.has(Field::period_start) &&
      record.mentions(Field::period_slot_ms)) {
    return;
  }
  throw records::Fault(
      "this row of a timeline lacks job_id, period_start or period_slot_ms",
      "Export it with `bqworth sql timeline` or `bqworth sql --summary`. A timeline of "
      "reservations goes after --actual");
}

void decode_history(JobRecord& record, Job& job) {
  job.feature = feature_of(record);
  const double count = record.figure(Field::job_count);
  if (known(count)) {
    if (count != std::floor(count) || count > std::numeric_limits<std::uint32_t>::max()) {
      throw records::Fault(fmt::format("job_count is {}", count),
                           "Give a whole number of jobs, under 4 billion a row");
    }
    job.count = static_cast<std::uint32_t>(count);
    job.form = RowForm::total;
  }
  const auto second = record.time(Field::period_start);
  if (!second) return;
  const SlotTime used(std::fmax(record.figure(Field::period_slot_ms), 0));  // null while pending
  if (job.form == RowForm::job) {
    job.second = second->moment;
    job.in_second = used;
    return;
  }
  job.form = RowForm::second;
  job.count = 0;
  job.slot_time = used;
  job.billed = Bytes(0);
  job.bytes_basis = BytesBasis::given;
  job.start = second->moment;
  job.end = job.start + std::chrono::seconds(1);
}

void settle_history(Draft& draft, const JobIndex& index) {
  refuse_mixed_forms(draft);
  order_seconds(draft, index);
  JobTable& table = draft.table;
  for (auto each = table.timeline.begin(); each != table.timeline.end();) {
    const std::uint32_t job = each->job;
    Instant start = table.start[job];
    Instant end = table.end[job];
    const bool timed = known_time(start) && known_time(end);
    if (!timed) start = end = instant_at(each->second);
    SlotTime sum(0);
    for (; each != table.timeline.end() && each->job == job; ++each) {
      sum += each->slot_time;
      if (timed && each->slot_time == SlotTime(0)) continue;
      if (each->second < second_of(start)) start = instant_at(each->second);
      end = std::max(end, instant_at(each->second) + std::chrono::milliseconds(1));
    }
    table.start.set(job, start);
    table.end.set(job, end);
    table.slot_time.set(job, SlotTime(std::fmax(table.slot_time[job].count(), sum.count())));
  }
}

}  // namespace bqworth::jobs
