// Decodes one run of records apart from the others, and then adds it to the draft.
#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "core/text.hpp"
#include "input/jobs/dbt_nodes.hpp"
#include "input/jobs/history_rows.hpp"
#include "input/jobs/job_sink.hpp"
#include "input/jobs/job_texts.hpp"
#include "input/jobs/records/fault.hpp"
#include "input/jobs/records/record_parser.hpp"

namespace bqworth::jobs {
namespace {

using records::Cell;
using records::Fault;

constexpr std::size_t records_sampled = 200;  // for the keys on offer, at the start of a file
constexpr std::size_t usual_batch = 1000;     // jobs
constexpr std::size_t most_rows = std::numeric_limits<std::int32_t>::max();

bool has_any(const JobRecord& record, std::initializer_list<Field> fields) {
  return std::any_of(fields.begin(), fields.end(), [&](Field field) { return record.has(field); });
}

// dbt times its seeds, hooks and skipped nodes too, but has no job for them.
bool holds_job(const JobRecord& record) {
  if (has_any(record, {Field::job_id, Field::slot_ms, Field::billed, Field::processed}))
    return true;
  if (record.source() == Source::dbt) return ran_queries(record);
  return has_any(record, {Field::elapsed, Field::end, Field::cache_hit, Field::error_reason});
}

}  // namespace

class JobSink::JobBatch final : public records::Batch {
 public:
  JobBatch(JobSink& sink, std::size_t file, bool first_of_file)
      : sink_(sink),
        map_(sink.map_),
        chooser_(map_),
        file_(sink.files_[file]),
        sampled_(first_of_file ? records_sampled : 1),
        keys_seen_(map_.keys.size()),
        mapped_seen_(map_.mapped.size()) {
    jobs_.reserve(usual_batch);
  }

  void add(records::Record& raw) override {
    JobRecord record(raw, chooser_);
    if (record.has(Field::list) && raw[record.slot(Field::list)].kind == Cell::Kind::list &&
        !holds_job(record)) {
      ++seen_.replies;
      if (record.has(Field::next_page)) ++seen_.next_pages;
      add_dbt_arguments(arguments_of(record));
      raw.expand(record.slot(Field::list), [&] {
        JobRecord item(raw, chooser_);
        add_record(item);
      });
    } else if (record.text(Field::reply) == "bigquery#jobList") {
      ++seen_.replies;  // with no jobs in it
    } else {
      add_record(record);
    }
  }

  void commit() override {
    Draft& draft = sink_.draft_;
    if (draft.size() + jobs_.size() > most_rows) {
      throw InputError({file_.name()}, "the input has over " + counted(most_rows, "job"),
                       "Read a shorter period");
    }
    for (JobProgress& each : progress_) each.job += static_cast<std::uint32_t>(draft.size());
    draft.table.progress.insert(draft.table.progress.end(), progress_.begin(), progress_.end());
    std::ranges::move(side_records_, std::back_inserter(draft.table.side_records));
    for (const Note& note : notes_) add_once(draft.table.account.notes, note);
    draft.append(jobs_);
    const std::size_t each = draft.texts.size() - (map_.details.reservation ? 0 : 1);
    for (std::size_t text = 0, place = 0; text < draft.texts.size(); ++text) {
      if (text == Draft::reservation_text && !map_.details.reservation) continue;
      TextBuilder& builder = draft.texts[text];
      builder.column.ids.append(jobs_.size(), [&](std::size_t job) {
        const std::size_t* ends = &text_ends_[job * each + place];
        return builder.id_of({texts_.data() + ends[0], ends[1] - ends[0]});
      });
      ++place;
    }
    draft.other_records += seen_.records - jobs_.size();
    for (std::size_t key = 0; key < keys_seen_.size(); ++key) {
      if (keys_seen_[key]) draft.table.keys[key].present = true;
    }
    for (std::size_t column = 0; column < mapped_seen_.size(); ++column) {
      if (mapped_seen_[column]) sink_.mapped_seen_[column] = true;
    }
    if (sink_.columns_in_file_.empty()) sink_.columns_in_file_ = on_offer_;
    sink_.offer(on_offer_);
    sink_.in_file_.add(seen_);
  }

 private:
  void add_record(JobRecord& record) {
    if (map_.details.history) {
      check_timeline_row(record);
    } else if (record.mentions(Field::timeline) &&
               (record.mentions(Field::job_id) || !record.mentions(Field::slot_ms))) {
      throw Fault("this is a timeline, whose rows are seconds or minutes and not jobs",
                  "Export INFORMATION_SCHEMA.JOBS instead");
    }
    take_note_of(record);
    if (!holds_job(record) && !(map_.details.every_node && record.source() == Source::dbt))
      return add_side_record(record);
    Job& job = jobs_.emplace_back();
    decode_job(record, map_.details, job, seen_.imprecise);
    if (job.id == 0 && sink_.files_.size() > 1) job.fingerprint = record.raw().fingerprint() | 1;
    if (map_.details.history) {
      decode_history(record, job);
      decode_progress(record, static_cast<std::uint32_t>(jobs_.size() - 1), progress_);
    }
    if (job.role.unfinished) ++seen_.recognised;
    if (record.source() == Source::rows) ++seen_.flat_rows;
    if (record.source() == Source::rows && job.id != 0) ++seen_.exported_rows;
    if (record.source() == Source::rest && !record.has(Field::complete)) ++seen_.listed_jobs;
    add_texts(record);
  }

  void add_side_record(const JobRecord& record) {
    if (!map_.side_records) return;
    SideRecord side{file_.name(), {}};
    bool wanted = false;
    for (const KeyPlan& plan : map_.keys) {
      std::string& cell = side.cells.emplace_back();
      if (!plan.numeric) append_key(record, plan, cell);
      wanted = wanted || (plan.key == map_.side_records->key && map_.side_records->names(cell));
    }
    if (wanted) side_records_.push_back(std::move(side));
  }

  // With every node comes a side record of the run, in which each key has dbt's option of its name.
  void add_dbt_arguments(DbtArguments arguments) {
    if (auto doubt = doubt_about_run(arguments, file_.name())) notes_.push_back(std::move(*doubt));
    if (arguments.empty() || !map_.details.every_node) return;
    SideRecord& side = side_records_.emplace_back(SideRecord{file_.name(), {}});
    for (const KeyPlan& plan : map_.keys) side.cells.push_back(arguments[plan.key.name]);
  }

  void take_note_of(const JobRecord& record) {
    const bool slot_time = record.mentions(Field::slot_ms) || record.has(Field::period_slot_ms);
    const bool billed = record.mentions(Field::billed) || record.mentions(Field::processed);
    const bool elapsed = record.mentions(Field::elapsed) ||
                         (record.mentions(Field::start) && record.mentions(Field::end));
    const bool other_source = record.source() != Source::rows || record.has(Field::log_entry);
    if (slot_time || billed || elapsed || other_source) ++seen_.recognised;
    seen_.cache_hits = seen_.cache_hits || record.mentions(Field::cache_hit);
    seen_.reservations = seen_.reservations || record.mentions(Field::reservation) ||
                         record.mentions(Field::edition);
    seen_.parents = seen_.parents || record.mentions(Field::parent_job_id);
    seen_.statement_types = seen_.statement_types || record.mentions(Field::statement_type);
    seen_.slot_time = seen_.slot_time || slot_time;
    seen_.billed = seen_.billed || billed;
    seen_.elapsed = seen_.elapsed || elapsed;
    for (std::size_t column = 0; column < mapped_seen_.size(); ++column) {
      if (record.raw()[map_.mapped[column].slot].kind != Cell::Kind::absent)
        mapped_seen_[column] = true;
    }
    ++seen_.records;
    if (sampled_ == 0 || record.has(Field::log_entry)) return;
    --sampled_;
    for (std::string& key : keys_on_offer(record)) {
      if (on_offer_.size() < most_on_offer &&
          std::find(on_offer_.begin(), on_offer_.end(), key) == on_offer_.end()) {
        on_offer_.push_back(std::move(key));
      }
    }
  }

  // In the order of the draft's texts.
  void add_texts(const JobRecord& record) {
    const std::size_t start = texts_.size();
    // Beside a table's dataset the project may be the table's, and differ among the rows of one
    // job.
    if (!record.has(Field::table_row)) append_field(record, Field::project_id, texts_);
    texts_ += Scope::separator;
    append_field(record, Field::location, texts_);
    text_ends_.push_back(texts_.size());
    if (map_.details.reservation) {
      append_field(record, Field::reservation, texts_);
      text_ends_.push_back(texts_.size());
    }
    check_encoding(start, "project, location or reservation");
    for (std::size_t key = 0; key < map_.keys.size(); ++key) {
      const KeyPlan& plan = map_.keys[key];
      const std::size_t key_start = texts_.size();
      if (plan.key.kind == JobKey::Kind::file) {
        texts_ += sink_.files_by_folder_ ? file_.given : file_.path;
        keys_seen_[key] = true;
      } else if (append_key(record, plan, texts_)) {
        check_encoding(key_start, plan.key.name);
        keys_seen_[key] = true;
      }
      text_ends_.push_back(texts_.size());
    }
  }

  void check_encoding(std::size_t start, std::string_view what) const {
    if (records::is_utf8(std::string_view(texts_).substr(start))) return;
    throw Fault(fmt::format("the {} of this job is not UTF-8 text", what.empty() ? "table" : what),
                "Save the file as CSV UTF-8");
  }

  JobSink& sink_;
  const FieldMap& map_;
  FieldChooser chooser_;
  const InputFile& file_;
  std::size_t sampled_;
  std::vector<Job> jobs_;
  std::vector<JobProgress> progress_;
  std::vector<SideRecord> side_records_;
  Notes notes_;
  std::string texts_;  // of all jobs, end to end
  std::vector<std::size_t> text_ends_{0};
  std::vector<bool> keys_seen_;
  std::vector<bool> mapped_seen_;
  std::vector<std::string> on_offer_;
  RecordCounts seen_;
};

std::unique_ptr<records::Batch> JobSink::make_batch(std::size_t file, bool first_of_file) {
  return std::make_unique<JobBatch>(*this, file, first_of_file);
}

}  // namespace bqworth::jobs
