#include "input/jobs/read_jobs.hpp"

#include <algorithm>

#include "input/jobs/copies.hpp"
#include "input/jobs/file_activity.hpp"
#include "input/jobs/filters.hpp"
#include "input/jobs/history_rows.hpp"
#include "input/jobs/input_notes.hpp"
#include "input/jobs/job_sink.hpp"
#include "input/jobs/job_times.hpp"
#include "input/jobs/meters.hpp"
#include "input/jobs/missing_jobs.hpp"
#include "input/jobs/query_owners.hpp"
#include "input/jobs/scripts.hpp"

namespace bqworth {

namespace {

// Runs without a variant are named by their files, and two variants may measure the same.
bool files_are_variants(const JobRequest& request, const jobs::Draft& draft) {
  const auto is_file = [](const JobKey& key) { return key.kind == JobKey::Kind::file; };
  const auto names_variants = [](const KeyColumn& column) {
    return column.present && column.key.name == "variant";
  };
  return request.scripts == ScriptsAs::one_run && std::ranges::any_of(request.keys, is_file) &&
         std::ranges::none_of(draft.table.keys, names_variants);
}

}  // namespace

JobTable read_jobs(const JobRequest& request, Sources& sources) {
  const jobs::FieldMap map(request);
  const std::vector<InputFile> files = sources.list(request.paths);
  jobs::Draft draft(map);
  jobs::JobSink sink(files, map, draft);
  records::read_records(files, map.schema, sink, sources);
  const jobs::RecordCounts seen = sink.finish();

  {
    const jobs::JobIndex index(draft, map);
    jobs::mark_copies(draft, !files_are_variants(request, draft));
    jobs::settle_history(draft, index);
    jobs::settle_scripts(draft, map, index, request.scripts);
  }
  jobs::settle_meters(draft);
  if (request.details.history) jobs::settle_times(draft);
  for (std::size_t row = 0; row < draft.size() && !request.details.every_node; ++row) {
    jobs::Fate& fate = draft.fates[row];
    if (fate == jobs::Fate::kept && draft.roles[row].unfinished) fate = jobs::Fate::unfinished;
  }
  append(draft.table.account.notes, jobs::signs_of_missing_jobs(draft));
  jobs::apply_filters(draft, request.filters);
  if (request.details.times) draft.table.activity = jobs::activity_of_files(draft);

  JobTable table = std::move(draft).finish();
  table.marks_cache_hits = seen.cache_hits;
  if (std::ranges::count(request.keys, query_hash_key()) > 0)
    table.account.query_owners = jobs::query_owners(table);
  jobs::add_input_notes(table, seen);
  return table;
}

}  // namespace bqworth
