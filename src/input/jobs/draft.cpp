#include "input/jobs/draft.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <unordered_map>

#include "core/calendar.hpp"
#include "core/parallel.hpp"
#include "input/jobs/records/text_hash.hpp"

namespace bqworth::jobs {
namespace {

// Calls `visit(column, member)` for each column of figures that is being filled.
template <class AnyDraft, class Visit>
void for_each_figure(AnyDraft& draft, Visit visit) {
  auto& table = draft.table;
  visit(table.slot_time, &Job::slot_time);
  visit(table.billed, &Job::billed);
  visit(table.outcome, &Job::outcome);
  visit(table.work, &Job::work);
  visit(table.bytes_basis, &Job::bytes_basis);
  if (draft.details.elapsed) visit(table.elapsed, &Job::elapsed);
  if (draft.details.times) {
    visit(table.start, &Job::start);
    visit(table.end, &Job::end);
  }
  if (draft.details.history) {
    visit(table.form, &Job::form);
    visit(table.job_count, &Job::count);
    visit(table.features, &Job::features);
    visit(table.time_grain, &Job::time_grain);
  }
  if (draft.details.processed) {
    visit(table.processed, &Job::processed);
    visit(table.minimum, &Job::minimum);
  }
  if (draft.details.shuffle) {
    visit(table.shuffled, &Job::shuffled);
    visit(table.spilled, &Job::spilled);
  }
}

template <class Value>
void keep_rows(std::vector<Value>& column, const std::vector<Fate>& fates) {
  std::size_t kept = 0;
  for (std::size_t row = 0; row < column.size(); ++row) {
    column[kept] = column[row];
    kept += fates[row] == Fate::kept ? 1U : 0U;
  }
  column.resize(kept);
}

template <class Value>
void keep_rows(Packed<Value>& column, const std::vector<Fate>& fates) {
  column.retain([&](std::size_t row) { return fates[row] == Fate::kept; });
}

template <class Value>
void append_rows(std::vector<Value>& column, std::span<const Job> jobs, Value Job::*member) {
  column.resize(column.size() + jobs.size());
  std::ranges::transform(jobs, column.end() - std::ssize(jobs), member);
}

template <class Value>
void append_rows(Packed<Value>& column, std::span<const Job> jobs, Value Job::*member) {
  column.append(jobs.size(), [&](std::size_t i) { return jobs[i].*member; });
}

template <class Value>
void set_row(std::vector<Value>& column, std::size_t row, Value value) {
  column[row] = value;
}

template <class Value>
void set_row(Packed<Value>& column, std::size_t row, Value value) {
  column.set(row, value);
}

// Leaves only the values that a kept row has, in the order of their first use. `new_id` gives the
// id in the result of a value that is met for the first time.
template <class NewId>
Packed<std::uint32_t> renumbered(TextColumn& column, const std::vector<Fate>& fates, NewId new_id) {
  constexpr auto unused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> new_ids(column.values.size(), unused);
  column.ids.retain([&](std::size_t row) { return fates[row] == Fate::kept; },
                    [&](std::uint32_t id) {
                      if (new_ids[id] == unused) new_ids[id] = new_id(column.values[id]);
                      return new_ids[id];
                    });
  return std::move(column.ids);
}

TextColumn finished(TextColumn column, const std::vector<Fate>& fates) {
  TextColumn kept;
  kept.ids = renumbered(column, fates, [&](std::string& value) {
    kept.values.push_back(std::move(value));
    return static_cast<std::uint32_t>(kept.values.size() - 1);
  });
  return kept;
}

TextColumn locations(TextColumn scopes, const std::vector<Fate>& fates) {
  TextColumn kept;
  std::unordered_map<std::string_view, std::uint32_t> ids;
  kept.ids = renumbered(scopes, fates, [&](const std::string& scope) {
    const auto [entry, is_new] =
        ids.try_emplace(Scope::parse(scope).location, static_cast<std::uint32_t>(ids.size()));
    if (is_new) kept.values.emplace_back(entry->first);
    return entry->second;
  });
  return kept;
}

TextColumn file_names(const Draft& draft) {
  TextBuilder names;
  for (std::size_t file = 0; file < draft.files.size(); ++file) {
    const bool last = file + 1 == draft.files.size();
    const std::uint32_t id = names.id_of(draft.files[file].name);
    const std::size_t end = last ? draft.fates.size() : draft.files[file + 1].row;
    names.column.ids.append(end - draft.files[file].row, [id](std::size_t) { return id; });
  }
  return finished(std::move(names.column), draft.fates);
}

// `samples` are in the order of their jobs.
template <class Sample>
void keep_samples(std::vector<Sample>& samples, const std::vector<Fate>& fates) {
  std::erase_if(samples, [&](const Sample& each) { return fates[each.job] != Fate::kept; });
  std::uint32_t row = 0;
  std::uint32_t kept_before = 0;
  for (Sample& each : samples) {
    for (; row < each.job; ++row) kept_before += fates[row] == Fate::kept ? 1U : 0U;
    each.job = kept_before;
  }
}

void account_for_rows(const Draft& draft, InputAccount& account) {
  std::array<InputAccount::LeftOut, 8> reasons{{
      {},  // in the order of `Fate`
      {"not-a-job", "without a job", draft.other_records},
      {"repeated", "repeated"},
      {"unfinished", "unfinished"},
      {"script-parent", "counted in a script's statements"},
      {"script-statement", "counted in a script's total"},
      {"filtered", "filtered out"},
      {"job-second", "counted as further seconds of a job"},
  }};
  for (const Fate fate : draft.fates) {
    if (fate != Fate::kept) ++reasons[static_cast<std::size_t>(fate)].count;
  }
  account.rows = draft.fates.size() + draft.other_records;
  std::copy_if(reasons.begin(), reasons.end(), std::back_inserter(account.left_out),
               [](const InputAccount::LeftOut& reason) { return reason.count > 0; });
}

}  // namespace

std::uint32_t TextBuilder::id_of(std::string_view text) {
  std::vector<std::string>& values = column.values;
  if (!values.empty() && values[latest_] == text) return latest_;
  const auto place_of = [&](std::string_view wanted) -> std::uint32_t& {
    const std::size_t mask = index_.size() - 1;
    std::size_t place = records::text_hash(wanted) & mask;
    while (index_[place] != 0 && values[index_[place] - 1] != wanted) place = (place + 1) & mask;
    return index_[place];
  };
  if (4 * values.size() >= index_.size()) {
    index_.assign(std::max(2 * index_.size(), std::size_t{64}), 0);
    for (std::uint32_t id = 0; id < values.size(); ++id) place_of(values[id]) = id + 1;
  }
  std::uint32_t& entry = place_of(text);
  if (entry == 0) {
    values.emplace_back(text);
    entry = static_cast<std::uint32_t>(values.size());
  }
  return latest_ = entry - 1;
}

Scope Scope::parse(std::string_view text) {
  const std::size_t middle = text.find(separator);
  if (middle == std::string_view::npos) return {};
  return {text.substr(0, middle), text.substr(middle + 1)};
}

bool Scope::may_be(const Scope& other) const {
  const auto agree = [](std::string_view a, std::string_view b) {
    return a.empty() || b.empty() || a == b;
  };
  return agree(project, other.project) && agree(location, other.location);
}

Draft::Draft(const FieldMap& map) : details(map.details), texts(first_key + map.keys.size()) {
  for (const KeyPlan& plan : map.keys) table.keys.push_back({plan.key, {}, false});
}

void Draft::append(std::span<const Job> jobs) {
  const auto append_to = [&](auto& column, auto member) { append_rows(column, jobs, member); };
  for_each_figure(*this, append_to);
  for (auto row = static_cast<std::uint32_t>(size()); const Job& job : jobs) {
    if (job.parent != 0) links.push_back({.row = row, .parent = job.parent});
    if (job.fingerprint != 0) fingerprints.push_back({row, job.fingerprint});
    if (known_time(job.second))
      table.timeline.push_back({row, second_of(job.second), job.in_second});
    ++row;
  }
  append_to(table.line, &Job::line);
  append_to(ids, &Job::id);
  append_to(roles, &Job::role);
}

Job Draft::get(std::size_t row) const {
  Job job;
  for_each_figure(*this, [&](const auto& column, auto member) { job.*member = column[row]; });
  job.role = roles[row];
  return job;
}

void Draft::set(std::size_t row, const Job& job) {
  for_each_figure(*this, [&](auto& column, auto member) { set_row(column, row, job.*member); });
  roles[row] = job.role;
}

std::size_t Draft::file_of(std::size_t row) const {
  const auto after = std::partition_point(files.begin(), files.end(),
                                          [&](const FileStart& file) { return file.row <= row; });
  return static_cast<std::size_t>(after - files.begin()) - 1;
}

void Draft::mark_repeat(std::size_t first_row, std::size_t row) {
  fates[row] = Fate::repeated;
  const std::size_t one = family_of(file_of(first_row));
  const std::size_t other = family_of(file_of(row));
  if (one != other) files[std::max(one, other)].shares_jobs_with = std::min(one, other);
}

std::size_t Draft::family_of(std::size_t file) const {
  while (const std::optional<std::size_t> earlier = files[file].shares_jobs_with) file = *earlier;
  return file;
}

void Draft::fill_scope(std::size_t row, std::size_t from) {
  TextBuilder& scopes = texts[scope_text];
  if (scopes.column.ids[row] == scopes.column.ids[from]) return;
  const Scope own = scope(row);
  const Scope other = scope(from);
  std::string filled(own.project.empty() ? other.project : own.project);
  filled += Scope::separator;
  filled += own.location.empty() ? other.location : own.location;
  scopes.column.ids.set(row, scopes.id_of(filled));
}

void Draft::fill_text(std::size_t text, std::size_t row, std::size_t from) {
  Packed<std::uint32_t>& cells = texts[text].column.ids;
  if (text == scope_text) {
    fill_scope(row, from);
  } else if (!cells.empty() && cells[row] == 0) {
    cells.set(row, cells[from]);
  }
}

void Draft::join_values(std::size_t key, std::size_t row, std::span<const std::uint32_t> from) {
  TextBuilder& builder = texts[first_key + key];
  const TextColumn& cells = builder.column;
  if (std::ranges::all_of(from, [&](auto other) { return cells.ids[other] == cells.ids[row]; }))
    return;
  const JobKey& named = table.keys[key].key;
  std::vector<std::string_view> values = named.values_in(cells[row]);
  for (const std::uint32_t other : from)
    std::ranges::copy(named.values_in(cells[other]), std::back_inserter(values));
  builder.column.ids.set(row, builder.id_of(named.cell_of(std::move(values))));
}

JobTable Draft::finish() && {
  account_for_rows(*this, table.account);
  ids = std::vector<JobId>();
  roles = std::vector<Role>();
  if (!details.origins) table.line = {};

  std::vector<std::function<void()>> steps{
      [&] { table.location = locations(std::move(texts[scope_text].column), fates); },
      [&] { table.reservation = finished(std::move(texts[reservation_text].column), fates); },
      [&] { keep_samples(table.timeline, fates); },
      [&] { keep_samples(table.progress, fates); },
      [&] { keep_rows(table.paid_by, fates); },
      [&] { keep_rows(table.line, fates); }};
  if (details.origins) steps.emplace_back([&] { table.file = file_names(*this); });
  for_each_figure(*this, [&](auto& column, auto) {
    steps.emplace_back([this, kept = &column] { keep_rows(*kept, fates); });
  });
  for (std::size_t key = 0; key < table.keys.size(); ++key) {
    steps.emplace_back([this, key] {
      table.keys[key].cells = finished(std::move(texts[first_key + key].column), fates);
    });
  }
  for_each_index(
      steps.size(), [&](std::size_t step) { steps[step](); },
      fates.size() < rows_a_thread ? steps.size() : 1);
  return std::move(table);
}

}  // namespace bqworth::jobs
