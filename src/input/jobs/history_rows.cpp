#include "input/jobs/history_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <tuple>

#include "core/calendar.hpp"
#include "input/jobs/records/fault.hpp"

namespace bqworth::jobs {
namespace {

// A word in a statement's type, and one in the id of BigQuery's own job for the same thing.
struct FeatureSign {
  Feature feature;
  std::string_view in_statement;
  std::string_view in_job_id;
};

// Sources: Google's pages on materialized views, indexes and change data capture.
constexpr std::array<FeatureSign, 6> feature_signs{{
    {Feature::materialized_view, "_MATERIALIZED_VIEW", "materialized_view_refresh"},
    {Feature::search_index, "_SEARCH_INDEX", "search_index"},
    {Feature::vector_index, "_VECTOR_INDEX", "vector_index"},
    {Feature::ml, "_MODEL", ""},
    {Feature::row_security, "_ROW_ACCESS_POLIC", ""},
    {Feature::change_data_capture, "", "cdc_background"},
}};

Features features_in(JobRecord& record, const Job& job) {
  const auto holds = [](std::string_view text, std::string_view word) {
    return !word.empty() && text.find(word) != std::string_view::npos;
  };
  const std::string_view statement = record.text(Field::statement_type);
  const std::string_view id = record.text(Field::job_id);
  Features features;
  for (const FeatureSign& sign : feature_signs) {
    // Whoever drops the last such object does not need it any more.
    const bool in_statement = holds(statement, sign.in_statement) && !statement.starts_with("DROP");
    if (in_statement || holds(id, sign.in_job_id)) features.add(sign.feature);
  }
  if (record.flag(Field::continuous)) features.add(Feature::continuous_query);
  // Row-level security blanks the bytes of a query that ran.
  const bool blanked = job.bytes_basis == BytesBasis::missing &&
                       job.outcome == Outcome::succeeded && job.slot_time > SlotTime(0) &&
                       record.source() == Source::rows && record.mentions(Field::billed) &&
                       statement == "SELECT";
  if (blanked || record.flag(Field::secured)) features.add(Feature::row_security);
  return features;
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

// Records of one job show the same progress, and a timeline's seconds say more.
void order_progress(Draft& draft, const JobIndex& index) {
  std::vector<JobProgress>& progress = draft.table.progress;
  for (JobProgress& each : progress) {
    if (draft.fates[each.job] != Fate::kept)
      each.job = index.find(draft.ids[each.job], each.job).value_or(each.job);
  }
  std::erase_if(progress, [&](const JobProgress& each) {
    return std::ranges::binary_search(draft.table.timeline, each.job, {}, &JobSecond::job);
  });
  const auto place = [](const JobProgress& each) { return std::pair(each.job, each.elapsed); };
  if (!std::ranges::is_sorted(progress, {}, place)) std::ranges::stable_sort(progress, {}, place);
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
  job.features = features_in(record, job);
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
  job.time_grain = TimeGrain::fine;
  job.count = 0;
  job.slot_time = used;
  job.billed = Bytes(0);
  job.bytes_basis = BytesBasis::given;
  job.start = second->moment;
  job.end = job.start + std::chrono::seconds(1);
}

void decode_progress(JobRecord& record, std::uint32_t job, std::vector<JobProgress>& progress) {
  for (const auto& sample : record.items(Field::progress, {"elapsedms", "totalslotms"})) {
    const WallTime elapsed(record.figure(Field::progress, sample[0]));
    const SlotTime used(record.figure(Field::progress, sample[1]));
    if (known(elapsed) && known(used)) progress.push_back({job, elapsed, used});
  }
}

void settle_history(Draft& draft, const JobIndex& index) {
  refuse_mixed_forms(draft);
  order_seconds(draft, index);
  order_progress(draft, index);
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
    table.time_grain.set(job, TimeGrain::fine);
    table.slot_time.set(job, SlotTime(std::fmax(table.slot_time[job].count(), sum.count())));
  }
}

}  // namespace bqworth::jobs
