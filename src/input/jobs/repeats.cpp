#include "input/jobs/repeats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/parallel.hpp"

namespace bqworth::jobs {
namespace {

// The larger of those that are known, so that the order of the records does not matter.
template <class Figure>
Figure larger(Figure a, Figure b) {
  return Figure(std::fmax(a.count(), b.count()));
}

// Refuses two records of one job whose figures differ. A zero agrees with anything, as an audit
// log leaves out what it does not know, and that is read as zero.
void check_agreement(double first, double again, const char* what, const Draft& draft,
                     std::size_t first_row, std::size_t row) {
  const bool differ = std::abs(first - again) > figure_tolerance * std::max(first, again);
  if (!differ || first == 0 || again == 0) return;
  throw InputError(
      draft.origin(row),
      fmt::format("this job has {} {}, but the job with the same id at {} has {}", again, what,
                  draft.origin(first_row).text(), first),
      "If they are two jobs, give them different ids or a project_id column; otherwise remove one");
}

// Keeps the more precise times. If both are as precise it keeps the shorter run, as dbt's clock
// includes dbt's own work.
void merge_times(Job& job, const Job& again) {
  if (!known_time(again.start) && !known_time(again.end)) return;
  if (!known_time(job.start) || again.time_grain < job.time_grain) {
    job.start = job.end = unknown_instant;
    job.time_grain = again.time_grain;
  }
  if (again.time_grain > job.time_grain) return;
  if (!known_time(job.start) || again.start > job.start) job.start = again.start;
  if (!known_time(job.end) || again.end < job.end) job.end = again.end;
  if (job.end < job.start) job.end = job.start;
}

void merge(Draft& draft, std::size_t first_row, std::size_t row) {
  Job job = draft.get(first_row);
  const Job again = draft.get(row);
  for (std::size_t text = 0; text < draft.texts.size(); ++text)
    draft.fill_text(text, first_row, row);
  if (again.role.unfinished) return;
  if (again.role.still_running && !job.role.unfinished) {
    // Of two exports of a running continuous query, the later has more slot time.
    if (job.role.still_running && again.slot_time > job.slot_time) draft.set(first_row, again);
    return;
  }
  if (job.role.unfinished || job.role.still_running) {
    // Texts such as the state are the finished record's, but the job stays in its first file.
    for (std::size_t key = 0; key < draft.table.keys.size(); ++key) {
      auto& cells = draft.texts[Draft::first_key + key].column.ids;
      const bool file = draft.table.keys[key].key.kind == JobKey::Kind::file;
      if (!file && cells[row] != 0) cells.set(first_row, cells[row]);
    }
    draft.set(first_row, again);
    return;
  }

  check_agreement(job.slot_time.count(), again.slot_time.count(), "slot-ms", draft, first_row, row);
  if (job.bytes_basis == BytesBasis::given && again.bytes_basis == BytesBasis::given) {
    check_agreement(job.billed.count(), again.billed.count(), "billed bytes", draft, first_row,
                    row);
  }
  // A zero from a record that names no reservation must not hide the bytes derived from another.
  const auto trust = [](const Job& one) {
    return std::pair(!(one.billed > Bytes(0)), one.bytes_basis);
  };
  if (trust(again) == trust(job)) {
    job.billed = larger(job.billed, again.billed);
  } else if (trust(again) < trust(job)) {
    job.billed = again.billed;
    job.bytes_basis = again.bytes_basis;
  }
  job.slot_time = larger(job.slot_time, again.slot_time);
  job.processed = larger(job.processed, again.processed);
  job.minimum = larger(job.minimum, again.minimum);
  job.shuffled = larger(job.shuffled, again.shuffled);
  job.spilled = larger(job.spilled, again.spilled);
  // The shorter time is BigQuery's own; dbt's clock adds its own work.
  if (!known(job.elapsed) || again.elapsed < job.elapsed) job.elapsed = again.elapsed;
  merge_times(job, again);
  job.outcome = std::max(job.outcome, again.outcome);
  job.work = std::max(job.work, again.work);
  job.count = std::max(job.count, again.count);
  job.features.add(again.features);
  job.role.shows_meter = job.role.shows_meter || again.role.shows_meter;
  job.role.script = job.role.script || again.role.script;
  job.role.stray_statement = job.role.stray_statement && again.role.stray_statement;
  draft.set(first_row, job);
}

// The rows whose id is on another row too, or is a parent's, and a few in a hundred of the others.
// Two Bloom filters find them in a third of the memory that an index of all rows would take.
std::vector<std::uint32_t> rows_to_index(const Draft& draft) {
  struct Filters {
    std::uint64_t seen = 0;
    std::uint64_t wanted = 0;
  };
  std::vector<Filters> words(draft.size() / 8 + 1);
  const auto word_of = [&](JobId id) -> Filters& { return words[(id >> 32) * words.size() >> 32]; };
  const auto bits_of = [](JobId id) { return 1ULL << id % 64 | 1ULL << id / 64 % 64; };
  for (const JobId id : draft.ids) {
    Filters& word = word_of(id);
    word.wanted |= (bits_of(id) & ~word.seen) == 0 ? bits_of(id) : 0;
    word.seen |= bits_of(id);
  }
  for (const Draft::Link& link : draft.links) word_of(link.parent).wanted |= bits_of(link.parent);
  return indices_where(draft.size(), [&](std::size_t row) {
    const JobId id = draft.ids[row];
    return id != 0 && (bits_of(id) & ~word_of(id).wanted) == 0;
  });
}

// A job has one owner, state and so on, however its sources spell them. Its tables, their projects,
// its labels and other columns may be spread over rows.
bool may_have_several(const KeyPlan& plan) {
  if (plan.numeric || plan.key.kind == JobKey::Kind::file) return false;
  return !plan.field || plan.field == Field::tables || plan.field == Field::destination ||
         plan.field == Field::project_id;
}

}  // namespace

JobIndex::JobIndex(Draft& draft, const FieldMap& map) : draft_(draft) {
  const std::vector<std::uint32_t> keys = indices_where(
      map.keys.size(), [&](std::size_t key) { return may_have_several(map.keys[key]); });
  std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> rows_that_differ;  // by first row
  const std::vector<std::uint32_t> rows = rows_to_index(draft);
  rows_.resize(2 * rows.size() + 1);
  draft.fates.assign(draft.size(), Fate::kept);
  for (const std::uint32_t row : rows) {
    std::uint32_t& entry = rows_[place_of(draft.ids[row], row)];
    if (entry == 0) {
      entry = row + 1;
    } else {
      merge(draft, entry - 1, row);
      draft.mark_repeat(entry - 1, row);
      const auto differs = [&](std::size_t key) {
        const Packed<std::uint32_t>& cells = draft.texts[Draft::first_key + key].column.ids;
        return cells[row] != 0 && cells[row] != cells[entry - 1];
      };
      if (!draft.roles[row].unfinished && std::ranges::any_of(keys, differs))
        rows_that_differ[entry - 1].push_back(row);
    }
  }
  for (const auto& [first_row, others] : rows_that_differ) {
    for (const std::size_t key : keys) draft.join_values(key, first_row, others);
  }
}

std::size_t JobIndex::place_of(JobId id, std::size_t near) const {
  std::size_t place = home_of(id);
  for (; rows_[place] != 0; place = place + 1 == rows_.size() ? 0 : place + 1) {
    const std::size_t row = rows_[place] - 1;
    if (draft_.ids[row] == id && draft_.may_share_scope(row, near)) break;
  }
  return place;
}

std::optional<std::uint32_t> JobIndex::find(JobId id, std::size_t near) const {
  const std::uint32_t entry = id == 0 ? 0 : rows_[place_of(id, near)];
  if (entry == 0) return std::nullopt;
  return entry - 1;
}

}  // namespace bqworth::jobs
