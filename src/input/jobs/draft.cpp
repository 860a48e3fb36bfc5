#include "input/jobs/draft.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>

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
    visit(table.feature, &Job::feature);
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

// Leaves only the values that a kept row has, in the order of their first use.
TextColumn finished(TextColumn column, const std::vector<Fate>& fates) {
  constexpr auto unused = std::numeric_limits<std::uint32_t>::max();
  keep_rows(column.ids, fates);
  std::vector<std::uint32_t> new_ids(column.values.size(), unused);
  std::vector<std::string> values;
  for (std::uint32_t& id : column.ids) {
    if (new_ids[id] == unused) {
      new_ids[id] = static_cast<std::uint32_t>(values.size());
      values.push_back(std::move(column.values[id]));
    }
    id = new_ids[id];
  }
  return {std::move(values), std::move(column.ids)};
}

void keep_seconds(std::vector<JobSecond>& timeline, const std::vector<Fate>& fates) {
  std::erase_if(timeline, [&](const JobSecond& each) { return fates[each.job] != Fate::kept; });
  std::uint32_t row = 0;
  std::uint32_t kept_before = 0;
  for (JobSecond& each : timeline) {
    for (; row < each.job; ++row) kept_before += fates[row] == Fate::kept ? 1U : 0U;
    each.job = kept_before;
  }
}

TextColumn locations(TextColumn scopes) {
  TextBuilder places;
  for (const std::string& scope : scopes.values) places.append(Scope::parse(scope).location);
  for (std::uint32_t& id : scopes.ids) id = places.column.ids[id];
  return {std::move(places.column.values), std::move(scopes.ids)};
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
    std::size_t place = std::hash<std::string_view>()(wanted) & mask;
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

void Draft::append(const Job& job) {
  if (job.parent != 0) links.push_back({static_cast<std::uint32_t>(size()), job.parent});
  if (known_time(job.second)) {
    const auto second = std::chrono::floor<std::chrono::seconds>(job.second).time_since_epoch();
    table.timeline.push_back({static_cast<std::uint32_t>(size()), second.count(), job.in_second});
  }
  for_each_figure(*this, [&](auto& column, auto member) { column.push_back(job.*member); });
  table.line.push_back(job.line);
  ids.push_back(job.id);
  roles.push_back(job.role);
}

Job Draft::get(std::size_t row) const {
  Job job;
  for_each_figure(*this, [&](const auto& column, auto member) { job.*member = column[row]; });
  job.role = roles[row];
  return job;
}

void Draft::set(std::size_t row, const Job& job) {
  for_each_figure(*this, [&](auto& column, auto member) { column[row] = job.*member; });
  roles[row] = job.role;
}

Origin Draft::origin(std::size_t row) const {
  const auto after = std::partition_point(files.begin(), files.end(),
                                          [&](const FileStart& file) { return file.row <= row; });
  return {std::prev(after)->name, table.line[row]};
}

void Draft::fill_scope(std::size_t row, std::size_t from) {
  TextBuilder& scopes = texts[scope_text];
  if (scopes.column.ids[row] == scopes.column.ids[from]) return;
  const Scope own = scope(row);
  const Scope other = scope(from);
  std::string filled(own.project.empty() ? other.project : own.project);
  filled += Scope::separator;
  filled += own.location.empty() ? other.location : own.location;
  scopes.column.ids[row] = scopes.id_of(filled);
}

void Draft::fill_text(std::size_t text, std::size_t row, std::size_t from) {
  std::vector<std::uint32_t>& cells = texts[text].column.ids;
  if (text == scope_text) {
    fill_scope(row, from);
  } else if (!cells.empty() && cells[row] == 0) {
    cells[row] = cells[from];
  }
}

JobTable Draft::finish() && {
  account_for_rows(*this, table.account);
  ids = std::vector<JobId>();
  if (details.origins) {
    TextBuilder names;
    for (std::size_t file = 0; file < files.size(); ++file) {
      const std::size_t end = file + 1 < files.size() ? files[file + 1].row : fates.size();
      names.column.ids.resize(end, names.id_of(files[file].name));
    }
    table.file = finished(std::move(names.column), fates);
    keep_rows(table.line, fates);
  } else {
    table.line = std::vector<std::uint32_t>();
  }
  for_each_figure(*this, [&](auto& column, auto) { keep_rows(column, fates); });
  keep_seconds(table.timeline, fates);
  table.location = finished(locations(std::move(texts[scope_text].column)), fates);
  table.reservation = finished(std::move(texts[reservation_text].column), fates);
  for (std::size_t key = 0; key < table.keys.size(); ++key) {
    table.keys[key].cells = finished(std::move(texts[first_key + key].column), fates);
  }
  return std::move(table);
}

}  // namespace bqworth::jobs
