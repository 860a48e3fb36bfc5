#include "input/jobs/job_sink.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "input/jobs/records/fault.hpp"
#include "input/jobs/usable_columns.hpp"

namespace bqworth::jobs {
namespace {

constexpr std::size_t rows_capped_at = 100;  // by `bq query`, unless told otherwise
constexpr std::size_t jobs_capped_at = 50;   // by `bq ls -j` and jobs.list

// A report has billed bytes too, so in a folder of jobs it would count them twice.
void refuse_own_report(const std::string& file, const std::vector<std::string>& columns) {
  const auto has = [&](std::string_view name) { return std::ranges::count(columns, name) > 0; };
  if ((has("currency") && columns.back() == "basis") ||
      (has("schema") && has("command") && has("version"))) {
    throw InputError({file}, "this is a report of bqworth's, and holds no jobs",
                     "Keep reports out of the folder of jobs");
  }
}

// How to read the columns that sound like `meters`. Empty if none does.
std::string fix_for_usable(std::initializer_list<Field> meters,
                           const std::vector<std::string>& columns) {
  std::vector<std::string> headers;
  std::string options;
  for (const Field meter : meters) {
    const std::optional<UsableColumn> column = usable_column(meter, columns);
    if (!column || std::ranges::count(headers, in_quotes(column->header)) > 0) continue;
    headers.push_back(in_quotes(column->header));
    options += " " + column->option;
  }
  if (headers.empty()) return "";
  return fmt::format("To use {}, check the unit and pass{}", listed(headers), options);
}

[[noreturn]] void refuse_without_meters(const std::string& file, std::vector<std::string> columns,
                                        bool one_document) {
  using records::ExportKind;
  if (file.ends_with("manifest.json") || file.ends_with("catalog.json")) {
    throw InputError({file}, "this describes a dbt project, and holds no jobs",
                     "Give the run_results.json that `dbt build` or `dbt run` writes beside it");
  }
  const std::optional<ExportKind> kind = records::kind_with_columns(columns);
  if (kind == ExportKind::storage || kind == ExportKind::reservations) {
    throw InputError(
        {file}, fmt::format("this is a {} export, and holds no jobs", records::export_name(*kind)),
        kind == ExportKind::storage ? "Give it to `bqworth storage`"
                                    : "Give it to `bill --actual`");
  }
  const auto nested = [](const std::string& name) { return name.find('.') != std::string::npos; };
  std::string fix = one_document && !columns.empty() && std::ranges::all_of(columns, nested)
                        ? records::save_as_records
                        : fix_for_usable({Field::slot_ms, Field::billed, Field::elapsed}, columns);
  if (fix.empty()) {
    fix =
        "Give it a header with slot_ms, billed_bytes or elapsed_ms, or name your own column, as "
        "in --column billed_bytes=HEADER:GiB";
  }
  for (std::string& column : columns) column = in_quotes(column);
  throw InputError({file},
                   "no column gives slot time, billed bytes or elapsed time; the file has " +
                       (columns.empty() ? "none" : listed(columns, "and", 24)),
                   fix);
}

}  // namespace

void RecordCounts::add(const RecordCounts& more) {
  records += more.records;
  recognised += more.recognised;
  flat_rows += more.flat_rows;
  exported_rows += more.exported_rows;
  listed_jobs += more.listed_jobs;
  replies += more.replies;
  next_pages += more.next_pages;
  for (const auto field : {&RecordCounts::slot_time, &RecordCounts::billed, &RecordCounts::elapsed,
                           &RecordCounts::cache_hits, &RecordCounts::reservations,
                           &RecordCounts::parents, &RecordCounts::statement_types}) {
    this->*field = this->*field || more.*field;
  }
  imprecise.add(more.imprecise);
}

JobSink::JobSink(const std::vector<InputFile>& files, const FieldMap& map, Draft& draft)
    : files_(files),
      map_(map),
      draft_(draft),
      files_by_folder_(!files.empty() && files.front().given != files.back().given),
      mapped_seen_(map.mapped.size()) {
  if (!files.empty()) draft.files.push_back({files.front().name(), 0});
}

void JobSink::offer(const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    if (!key.empty() && offered_.size() < most_on_offer && offered_.insert(key).second) {
      draft_.table.keys_on_offer.push_back(key);
    }
  }
}

bool JobSink::takes(records::ExportKind kind) const {
  return kind == records::ExportKind::jobs ||
         (kind == records::ExportKind::timeline && map_.details.history);
}

void JobSink::pass_over(std::size_t file, records::ExportKind kind) {
  passed_over_.add(files_[file].name(), kind);
  draft_.files.pop_back();
  if (file + 1 < files_.size()) draft_.files.push_back({files_[file + 1].name(), draft_.size()});
}

void JobSink::end_file(std::size_t file, const records::FileEnd& end) {
  const std::string name = files_[file].name();
  const bool only_header = !end.header.empty() && in_file_.records == 0;
  const std::vector<std::string>& columns = end.header.empty() ? columns_in_file_ : end.header;
  refuse_own_report(name, columns);
  if (only_header ? !end.header_has_figures : in_file_.records > 0 && in_file_.recognised == 0)
    refuse_without_meters(name, columns, end.header.empty() && in_file_.records == 1);
  const bool last_page_missing = in_file_.replies > 0 && in_file_.next_pages == in_file_.replies;
  // A benchmark may well have 100 runs, so without ids only a history is suspect.
  const bool exported = map_.details.history ? in_file_.flat_rows == in_file_.records
                                             : in_file_.exported_rows == in_file_.records;
  if ((exported && in_file_.records == rows_capped_at) || in_file_.listed_jobs == jobs_capped_at ||
      last_page_missing) {
    capped_files_.push_back(name);
  }
  if (end.may_be_cut_off && !only_header) open_ended_files_.push_back(name);
  Draft::FileStart& read = draft_.files.back();
  read.has_parents = in_file_.parents;
  read.has_statement_types = in_file_.statement_types;
  // JSON may leave out a null, so a reservation on any row shows that the others have none.
  for (std::size_t row = read.row; in_file_.reservations && row < draft_.size(); ++row)
    draft_.roles[row].shows_meter = true;
  all_.add(std::exchange(in_file_, {}));
  columns_in_file_.clear();
  if (file + 1 < files_.size()) draft_.files.push_back({files_[file + 1].name(), draft_.size()});
}

const RecordCounts& JobSink::finish() {
  if (all_.records == 0 && !(map_.details.every_node && all_.replies > 0)) {
    if (!passed_over_.empty()) throw passed_over_.nothing_else(files_.front().given, "jobs");
    const bool one = files_.size() == 1;
    throw InputError({one ? files_.front().name() : ""},
                     one ? "the file holds no jobs" : "none of the files holds a job",
                     "Check the period and the region of the export");
  }
  for (std::size_t column = 0; column < mapped_seen_.size(); ++column) {
    if (mapped_seen_[column]) continue;
    const std::string& header = map_.mapped[column].header;
    throw InputError({"--column"}, "no file has the column " + in_quotes(header),
                     suggestion(header, draft_.table.keys_on_offer));
  }
  if (map_.details.history && !all_.slot_time && !all_.billed) {
    const std::string fix =
        fix_for_usable({Field::slot_ms, Field::billed}, draft_.table.keys_on_offer);
    if (!fix.empty())
      throw InputError({files_.front().given}, "no column gives slot time or billed bytes", fix);
  }
  Notes& notes = draft_.table.account.notes;
  if (!passed_over_.empty()) notes.push_back(passed_over_.remark("jobs"));
  if (!capped_files_.empty()) {
    notes.push_back({"row-cap",
                     fmt::format("Jobs may be missing from {}. By default bq stops at {} rows of a "
                                 "query or {} listed jobs, and the API at the end of a page. Pass "
                                 "--max_rows or --max_results to bq to get them all.",
                                 listed(capped_files_, "and", 3), rows_capped_at, jobs_capped_at),
                     Note::Kind::doubt});
  }
  if (!open_ended_files_.empty()) {
    notes.push_back({"no-final-line-end",
                     fmt::format("The last line of {} has no line end. If it was cut off, its last "
                                 "figure is too small.",
                                 listed(open_ended_files_, "and", 3))});
  }
  return all_;
}

}  // namespace bqworth::jobs
