#include "analysis/history/card.hpp"

namespace bqworth {
namespace {

SlotTime slot_time_run(const JobTable& table, std::size_t row) {
  return table.outcome[row] == Outcome::dry_run ? SlotTime(0) : table.slot_time[row];
}

}  // namespace

Bytes billable_bytes(const JobTable& table, std::size_t row) {
  const Outcome outcome = table.outcome[row];
  const bool billed = outcome == Outcome::succeeded || outcome == Outcome::cancelled;
  return billed && table.work[row] != Work::shared_pool ? table.billed[row] : Bytes(0);
}

void Card::add(const JobTable& table, std::size_t row) {
  const std::size_t count = table.jobs_in(row);
  const Outcome outcome = table.outcome[row];
  const Bytes bytes = billable_bytes(table, row);
  jobs += count;
  if (outcome == Outcome::dry_run) dry_runs += count;
  if (outcome != Outcome::dry_run && table.work[row] != Work::shared_pool) queries += count;
  if (outcome == Outcome::cache_hit) cache_hits += count;
  if (outcome == Outcome::failed) failed += count;
  if (!known(bytes)) unknown_bytes_jobs += count;
  billed.add(bytes.count());
  slot_ms.add(slot_time_run(table, row).count());
  if (table.shuffled.empty()) return;
  shuffled.add(table.shuffled[row].count());
  spilled.add(table.spilled[row].count());
}

void Card::add(const Card& other) {
  for (const auto count : {&Card::jobs, &Card::queries, &Card::cache_hits, &Card::failed,
                           &Card::dry_runs, &Card::unknown_bytes_jobs}) {
    this->*count += other.*count;
  }
  for (const auto sum : {&Card::billed, &Card::slot_ms, &Card::shuffled, &Card::spilled}) {
    (this->*sum).add(other.*sum);
  }
}

double Card::cache_hit_rate() const {
  return queries > 0 ? static_cast<double>(cache_hits) / static_cast<double>(queries) : unknown;
}

Gap hidden_bytes(const JobTable& table, const JobRows& rows) {
  Gap gap;
  ExactSum hidden;
  for (const std::uint32_t row : rows) {
    if (known(billable_bytes(table, row))) continue;
    gap.jobs += table.jobs_in(row);
    hidden.add(table.slot_time[row].count());
  }
  if (gap.jobs == 0) return gap;
  ExactSum all;
  for (const std::uint32_t row : rows) all.add(table.slot_time[row].count());
  gap.share = hidden.value() / all.value();
  return gap;
}

Gap missing_load(const JobTable& table, const JobRows& rows) {
  Gap gap;
  ExactSum missing_bytes;
  ExactSum missing_time;
  ExactSum in_totals;
  ExactSum in_seconds;
  std::size_t jobs_in_totals = 0;
  for (const std::uint32_t row : rows) {
    const SlotTime time = slot_time_run(table, row);
    if (table.work[row] == Work::shared_pool || time == SlotTime(0)) continue;
    if (table.form[row] == RowForm::second) {
      in_seconds.add(time.count());
    } else if (!known(time) || !is_timed(table, row)) {
      gap.jobs += table.jobs_in(row);
      missing_bytes.add(billable_bytes(table, row).count());
      missing_time.add(time.count());
    } else if (table.form[row] == RowForm::total) {
      in_totals.add(time.count());
      jobs_in_totals += table.jobs_in(row);
    }
  }
  // A summary's seconds and totals differ a little, by the jobs that cross the period's ends.
  const double without_seconds = 1 - in_seconds.value() / in_totals.value();
  if (without_seconds > 0.05) return {gap.jobs + jobs_in_totals, without_seconds};
  if (gap.jobs == 0) return gap;
  Card all;
  for (const std::uint32_t row : rows) {
    if (table.form[row] != RowForm::second) all.add(table, row);
  }
  gap.share = std::fmax(missing_bytes.value() / all.billed.value(),
                        missing_time.value() / all.slot_ms.value());
  return gap;
}

FeatureUse features_used(const JobTable& table, const JobRows& rows) {
  FeatureUse use;
  for (const std::uint32_t row : rows) {
    const std::optional<Feature> feature = table.feature[row];
    if (feature && table.jobs_in(row) > 0) use[*feature] += table.jobs_in(row);
  }
  return use;
}

}  // namespace bqworth
