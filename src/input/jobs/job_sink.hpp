// Turns the records of job files into the rows of a draft table.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "input/jobs/decode_job.hpp"
#include "input/jobs/draft.hpp"
#include "input/jobs/records/read_records.hpp"

namespace bqworth::jobs {

// What has been seen in a batch, a file or all files, apart from the jobs themselves.
struct RecordCounts {
  std::size_t records = 0;
  std::size_t recognised = 0;  // records with a usable figure, or that need none
  std::size_t flat_rows = 0;
  std::size_t exported_rows = 0;  // flat rows with a job id
  std::size_t listed_jobs = 0;    // REST jobs
  std::size_t replies = 0;        // lists of records
  std::size_t next_pages = 0;     // lists that say there is more
  bool slot_time = false;         // whether any record mentions this meter
  bool billed = false;
  bool elapsed = false;
  bool cache_hits = false;  // whether any record has this field
  bool reservations = false;
  bool parents = false;
  bool statement_types = false;
  ImpreciseRecords imprecise;

  void add(const RecordCounts& more);
};

class JobSink final : public records::RecordSink {
 public:
  JobSink(const std::vector<InputFile>& files, const FieldMap& map, Draft& draft);

  std::unique_ptr<records::Batch> make_batch(std::size_t file, bool first_of_file) override;
  bool takes(records::ExportKind kind) const override;
  void pass_over(std::size_t file, records::ExportKind kind) override;
  void end_file(std::size_t file, const records::FileEnd& end) override;
  // Refuses input without any record, and a --column that matched nothing.
  const RecordCounts& finish();

 private:
  class JobBatch;
  static constexpr std::size_t most_on_offer = 2000;  // keys

  void offer(const std::vector<std::string>& keys);

  const std::vector<InputFile>& files_;
  const FieldMap& map_;
  Draft& draft_;
  bool files_by_folder_;  // whether the key "file" is the path as given
  RecordCounts all_;
  RecordCounts in_file_;
  std::vector<std::string> columns_in_file_;
  std::unordered_set<std::string> offered_;
  std::vector<bool> mapped_seen_;
  records::PassedOverFiles passed_over_;
  std::vector<std::string> capped_files_;
  std::vector<std::string> open_ended_files_;
};

}  // namespace bqworth::jobs
