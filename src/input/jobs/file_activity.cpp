#include "input/jobs/file_activity.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "core/parallel.hpp"

namespace bqworth::jobs {
namespace {

constexpr Second burst_seconds = 600;

std::vector<Burst> bursts_in(const JobTable& table, Draft::Rows rows) {
  std::unordered_map<Second, Burst> by_start;
  for (std::size_t row = rows.first; row < rows.last; ++row) {
    const Instant start = table.start[row];
    if (!known_time(start)) continue;
    const Instant end = table.end[row];
    const Span run = seconds_touched(start, known_time(end) ? end : start);
    Burst& burst = by_start[run.start / burst_seconds];
    if (burst.jobs++ == 0) burst = {run, 1, table.line[row]};
    burst.span = {std::min(burst.span.start, run.start), std::max(burst.span.end, run.end)};
  }
  std::vector<Burst> bursts;
  bursts.reserve(by_start.size());
  for (const auto& each : by_start) bursts.push_back(each.second);
  std::ranges::sort(bursts, {}, [](const Burst& burst) { return burst.span.start; });
  return bursts;
}

void add_scopes_and_work(const Draft& draft, Draft::Rows rows, FileActivity& file) {
  const TextColumn& column = draft.texts[Draft::scope_text].column;
  std::set<std::uint32_t> scopes;
  for (std::size_t row = rows.first; row < rows.last; ++row) {
    scopes.insert(column.ids[row]);
    file.billed += Bytes(std::fmax(draft.table.billed[row].count(), 0));
    file.slot_time += SlotTime(std::fmax(draft.table.slot_time[row].count(), 0));
  }
  for (const std::uint32_t id : scopes) {
    const Scope scope = Scope::parse(column.values[id]);
    file.scopes.push_back({std::string(scope.project), std::string(scope.location)});
  }
}

}  // namespace

std::vector<FileActivity> activity_of_files(const Draft& draft) {
  std::vector<FileActivity> files(draft.files.size());
  std::size_t kept = 0;
  for (std::size_t file = 0; file < files.size(); ++file) {
    const Draft::Rows rows = draft.rows_of(file);
    files[file].name = draft.files[file].name;
    files[file].family = draft.family_of(file);
    files[file].first_row = kept;
    kept += static_cast<std::size_t>(
        std::count(draft.fates.data() + rows.first, draft.fates.data() + rows.last, Fate::kept));
  }
  for_each_index(
      files.size(),
      [&](std::size_t file) {
        files[file].bursts = bursts_in(draft.table, draft.rows_of(file));
        if (files.size() > 1) add_scopes_and_work(draft, draft.rows_of(file), files[file]);
      },
      draft.size() < rows_a_thread ? files.size() : 1);
  return files;
}

}  // namespace bqworth::jobs
