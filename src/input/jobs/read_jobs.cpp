#include "input/jobs/read_jobs.hpp"

#include "input/jobs/file_activity.hpp"
#include "input/jobs/filters.hpp"
#include "input/jobs/history_rows.hpp"
#include "input/jobs/input_notes.hpp"
#include "input/jobs/job_sink.hpp"
#include "input/jobs/scripts.hpp"

namespace bqworth {

JobTable read_jobs(const JobRequest& request) {
  const jobs::FieldMap map(request);
  const std::vector<records::InputFile> files = records::list_files(request.paths);
  jobs::Draft draft(map);
  jobs::JobSink sink(files, map, draft);
  records::read_records(files, map.schema, sink, request.standard_input, request.progress);
  const jobs::Sightings seen = sink.finish();

  {
    const jobs::JobIndex index(draft);
    jobs::settle_history(draft, index);
    jobs::settle_scripts(draft, map, index, request.scripts);
  }
  for (std::size_t row = 0; row < draft.size(); ++row) {
    jobs::Fate& fate = draft.fates[row];
    if (fate == jobs::Fate::kept && draft.roles[row].unfinished) fate = jobs::Fate::unfinished;
  }
  jobs::apply_filters(draft, request.filters);
  jobs::note_doubtful_zeros(draft);
  if (request.details.times) draft.table.activity = jobs::activity_of_files(draft);

  JobTable table = std::move(draft).finish();
  table.marks_cache_hits = seen.cache_hits;
  jobs::add_input_notes(table, seen);
  return table;
}

}  // namespace bqworth
