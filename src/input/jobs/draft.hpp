// The job table while it is being made: every record's job, and what settling them needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/job_table.hpp"
#include "input/jobs/field_map.hpp"
#include "input/jobs/job.hpp"

namespace bqworth::jobs {

// A text column that can grow. The id 0 is the empty text.
class TextBuilder {
 public:
  TextBuilder() { id_of({}); }

  std::uint32_t id_of(std::string_view text);

  TextColumn column;

 private:
  std::vector<std::uint32_t> index_;  // open addressing; an id plus 1, or 0 for a free place
  std::uint32_t latest_ = 0;
};

// What becomes of a record.
enum class Fate : std::uint8_t {
  kept,
  not_a_job,
  repeated,
  unfinished,
  script_parent,
  script_statement,
  filtered,
  job_second,
};

// A job id is unique only within its project and location. Either may be empty: not known.
struct Scope {
  static constexpr char separator = '\n';

  std::string_view project;
  std::string_view location;

  static Scope parse(std::string_view text);
  bool may_be(const Scope& other) const;
};

struct Draft {
  // Places in `texts`. The keys follow, in the order of the field map's.
  static constexpr std::size_t scope_text = 0;
  static constexpr std::size_t reservation_text = 1;  // has no rows unless it was asked for
  static constexpr std::size_t first_key = 2;

  struct Link {
    std::uint32_t row = 0;
    std::uint32_t rank = 0;  // of its script, while links are sorted
    JobId parent = 0;
  };
  struct FileStart {
    std::string name;
    std::size_t row;
    std::optional<std::size_t> shares_jobs_with = {};  // an earlier file
    // Whether any of its records has such a field, even as null.
    bool has_parents = false;
    bool has_statement_types = false;
  };
  // A hash of all that a record without a job id says.
  struct Fingerprint {
    std::uint32_t row = 0;
    std::uint64_t hash = 0;
  };
  // From `first` up to, and without, `last`.
  struct Rows {
    std::size_t first;
    std::size_t last;
  };

  explicit Draft(const FieldMap& map);

  std::size_t size() const { return ids.size(); }

  void append(std::span<const Job> jobs);
  // The figures of a row, without its parent.
  Job get(std::size_t row) const;
  void set(std::size_t row, const Job& job);

  Scope scope(std::size_t row) const { return Scope::parse(texts[scope_text].column[row]); }
  bool may_share_scope(std::size_t row, std::size_t other) const {
    const Packed<std::uint32_t>& scopes = texts[scope_text].column.ids;
    return scopes[row] == scopes[other] || scope(row).may_be(scope(other));
  }
  std::size_t file_of(std::size_t row) const;
  Rows rows_of(std::size_t file) const {
    return {files[file].row, file + 1 < files.size() ? files[file + 1].row : size()};
  }
  Origin origin(std::size_t row) const { return {files[file_of(row)].name, table.line[row]}; }
  // Notes that the job of `first_row` is on `row` too.
  void mark_repeat(std::size_t first_row, std::size_t row);
  // The first of the files that have jobs in common with this one, directly or through others.
  std::size_t family_of(std::size_t file) const;
  // Gives `row` the text of `from` in the column `text`, if it has none of its own.
  void fill_text(std::size_t text, std::size_t row, std::size_t from);
  // Gives `row` the values that the rows `from` have for a key, beside its own.
  void join_values(std::size_t key, std::size_t row, std::span<const std::uint32_t> from);

  // Keeps the rows whose fate is `kept`, and accounts for the others.
  JobTable finish() &&;

  JobDetails details;
  JobTable table;  // its texts are in `texts` until the end
  std::vector<TextBuilder> texts;
  std::vector<JobId> ids;
  std::vector<Role> roles;
  std::vector<Fate> fates;
  std::vector<Link> links;                // from statements to their scripts, by row
  std::vector<Fingerprint> fingerprints;  // by row; only when there are several files
  std::vector<FileStart> files;
  std::size_t other_records = 0;  // that hold no job

 private:
  void fill_scope(std::size_t row, std::size_t from);
};

}  // namespace bqworth::jobs
