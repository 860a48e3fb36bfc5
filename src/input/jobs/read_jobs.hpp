// Reads job files of any supported source into one job table.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/job_key.hpp"
#include "input/sources.hpp"

namespace bqworth {

struct JobTable;

// What one row of the table is when a script ran several statements.
enum class ScriptsAs : std::uint8_t {
  statements,  // its children if they are there, else the parent: for bills
  one_run,     // the whole script: for measurements
};

// Which of the job table's optional columns to fill. Each costs memory and time.
struct JobDetails {
  bool elapsed = true;
  bool times = false;        // `start` and `end`
  bool reservation = false;  // and `paid_by`
  bool processed = false;    // `processed` and `minimum`
  bool shuffle = false;      // `shuffled` and `spilled`
  bool origins = false;      // `file` and `line`
  // `form`, `job_count`, `features`, `time_grain`, `timeline` and `progress`. Timelines and
  // summaries are read only with this, and it needs `times`.
  bool history = false;
  // Keeps unfinished jobs and the nodes for which dbt gives no job, with unknown figures, and takes
  // a run of no nodes.
  bool every_node = false;
};

// What pricing a history needs.
inline constexpr JobDetails history_details{
    .elapsed = false, .times = true, .reservation = true, .origins = true, .history = true};

struct JobRequest {
  std::vector<std::string> paths;  // files, folders, or "-" for standard input
  std::vector<JobKey> keys;        // the key columns to fill; repeats are allowed
  // Further keys, whose cells are numbers. Each is read with its file's decimal mark, and written
  // again with a point and no separators.
  std::vector<JobKey> numeric_keys;
  // Records without a job that this picks become the table's `side_records`. Its key is in `keys`.
  std::optional<JobFilter> side_records;
  std::vector<JobFilter> filters;    // on one key any may hold; every key's must
  std::vector<std::string> columns;  // FIELD=HEADER[:UNIT], as typed after --column
  ScriptsAs scripts = ScriptsAs::one_run;
  JobDetails details;
};

// Input without any record is an InputError. The table is empty when every record was left out.
JobTable read_jobs(const JobRequest& request, Sources& sources);

}  // namespace bqworth
