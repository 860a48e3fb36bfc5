// What each source of jobs calls each fact about a job.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace bqworth::jobs {

// `rows` is any flat export: INFORMATION_SCHEMA.JOBS, the simple form, a benchmark's records.
enum class Source : std::uint8_t { rows, rest, audit, legacy_audit, dbt };
inline constexpr std::size_t source_count = static_cast<std::size_t>(Source::dbt) + 1;

enum class Field : std::uint8_t {
  // Figures
  slot_ms,
  billed,
  processed,
  elapsed,
  shuffled,
  spilled,
  tables_read,
  job_count,
  period_slot_ms,
  // Times
  created,
  start,
  end,
  period_start,
  // Texts
  job_id,
  parent_job_id,
  project_id,
  location,
  reservation,
  edition,
  job_type,
  statement_type,
  state,
  cache_hit,
  dry_run,
  continuous,
  accuracy,
  error,
  error_reason,
  error_message,
  user_email,
  priority,
  query,
  query_hash,
  destination,
  // Lists
  labels,
  tables,
  stages,
  progress,
  timing,
  // Of a dbt node
  node_id,
  node_status,
  // Of a dbt run as a whole
  dbt_arguments,
  // Signs of what a record is
  mark,       // of its source
  complete,   // in a response to jobs.query
  place,      // a column whose name could mean a location, or something else
  secured,    // by row-level security or masking
  log_entry,  // with or without a job
  table_row,  // which names one table
  timeline,   // one second of a job
  reply,      // to jobs.list, with or without jobs
  list,       // of the records that it wraps
  next_page,
  // Parts of the destination, and of the one table or label on a row that has only one
  destination_project,
  destination_dataset,
  destination_id,
  table_project,
  table_dataset,
  table_id,
  label_key,
  label_value,
};

inline constexpr std::size_t field_count = static_cast<std::size_t>(Field::label_value) + 1;

struct FieldName {
  Source source;
  Field field;
  std::string path;
  double scale = 1;  // to bytes or milliseconds; `unknown` where the name leaves the unit open
};

// Of two names for one field, the earlier is preferred. A field's first name among `rows` is the
// one that users know it by.
std::vector<FieldName> field_names();

}  // namespace bqworth::jobs
