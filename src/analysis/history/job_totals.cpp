#include "analysis/history/job_totals.hpp"

#include "core/job_table.hpp"
#include "core/parallel.hpp"
#include "pricing/billable_bytes.hpp"
#include "pricing/capacity/job_load.hpp"
#include "pricing/feature.hpp"

namespace bqworth {
namespace {

SlotTime slot_time_run(const JobTable& table, std::size_t row) {
  return table.outcome[row] == Outcome::dry_run ? SlotTime(0) : table.slot_time[row];
}

}  // namespace

void JobTotals::add(const JobTable& table, std::size_t row) {
  const std::size_t count = table.jobs_in(row);
  const Outcome outcome = table.outcome[row];
  const Bytes bytes = billable_bytes(table, row);
  jobs += count;
  dry_runs += outcome == Outcome::dry_run ? count : 0;
  queries += outcome != Outcome::dry_run && table.work[row] != Work::shared_pool ? count : 0;
  cache_hits += outcome == Outcome::cache_hit ? count : 0;
  failed += outcome == Outcome::failed ? count : 0;
  unknown_bytes_jobs += known(bytes) ? 0 : count;
  billed.add(bytes.count());
  slot_ms.add(slot_time_run(table, row).count());
  if (table.shuffled.empty()) return;
  shuffled.add(table.shuffled[row].count());
  spilled.add(table.spilled[row].count());
}

void JobTotals::add(const JobTotals& other) {
  for (const auto count :
       {&JobTotals::jobs, &JobTotals::queries, &JobTotals::cache_hits, &JobTotals::failed,
        &JobTotals::dry_runs, &JobTotals::unknown_bytes_jobs}) {
    this->*count += other.*count;
  }
  for (const auto sum :
       {&JobTotals::billed, &JobTotals::slot_ms, &JobTotals::shuffled, &JobTotals::spilled}) {
    (this->*sum).add(other.*sum);
  }
}

double JobTotals::cache_hit_rate() const {
  return queries > 0 ? static_cast<double>(cache_hits) / static_cast<double>(queries) : unknown;
}

UnpricedJobs hidden_bytes(const JobTable& table, const JobRows& rows) {
  UnpricedJobs gap;
  ExactSum hidden;
  const auto is_hidden = [&](std::uint32_t row) {
    return !known(table.billed[row]) && !known(billable_bytes(table, row));
  };
  for (const std::uint32_t row : rows_where(rows, is_hidden)) {
    gap.jobs += table.jobs_in(row);
    hidden.add(table.slot_time[row].count());
  }
  if (gap.jobs == 0) return gap;
  ExactSum all;
  for (const std::uint32_t row : rows) all.add(table.slot_time[row].count());
  gap.share = hidden.value() / all.value();
  return gap;
}

UnpricedJobs missing_load(const JobTable& table, const JobRows& rows) {
  UnpricedJobs gap;
  ExactSum missing_bytes;
  ExactSum missing_time;
  ExactSum in_totals;
  ExactSum in_seconds;
  std::size_t jobs_in_totals = 0;
  const auto may_lack_load = [&](std::uint32_t row) {
    return table.form[row] != RowForm::job || !has_load(table, row);
  };
  for (const std::uint32_t row : rows_where(rows, may_lack_load)) {
    const SlotTime time = slot_time_run(table, row);
    if (table.work[row] == Work::shared_pool || time == SlotTime(0)) continue;
    if (table.form[row] == RowForm::second) {
      in_seconds.add(time.count());
    } else if (!known(time) || !has_usable_times(table, row)) {
      gap.jobs += table.jobs_in(row);
      missing_bytes.add(billable_bytes(table, row).count());
      missing_time.add(time.count());
    } else if (table.form[row] == RowForm::total) {
      in_totals.add(time.count());
      jobs_in_totals += table.jobs_in(row);
    }
  }
  // In a summary export, the per-second rows should hold about all the slot time of the totals.
  const double without_seconds = 1 - in_seconds.value() / in_totals.value();
  if (without_seconds > 0.05) return {gap.jobs + jobs_in_totals, without_seconds};
  if (gap.jobs == 0) return gap;
  JobTotals all;
  for (const std::uint32_t row : rows) {
    if (table.form[row] != RowForm::second) all.add(table, row);
  }
  gap.share = std::fmax(missing_bytes.value() / all.billed.value(),
                        missing_time.value() / all.slot_ms.value());
  return gap;
}

FeatureUse features_used(const JobTable& table, const JobRows& rows) {
  FeatureUse use;
  const auto uses_any = [&](std::uint32_t row) { return !features_of(table, row).empty(); };
  for (const std::uint32_t row : rows_where(rows, uses_any)) {
    const Features features = features_of(table, row);
    for (std::size_t each = 0; each < feature_count && table.jobs_in(row) > 0; ++each) {
      const auto feature = static_cast<Feature>(each);
      if (features.has(feature)) use[feature] += table.jobs_in(row);
    }
  }
  return use;
}

FeatureUse lacking(Rate compute, FeatureUse use) {
  std::erase_if(use, [&](const auto& each) { return allows(compute, each.first); });
  return use;
}

}  // namespace bqworth
