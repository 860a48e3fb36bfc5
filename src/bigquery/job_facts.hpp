// What is sent to BigQuery for one job, and what is kept of its answer.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/measure/measurement.hpp"
#include "core/calendar.hpp"
#include "core/job_kinds.hpp"

namespace bqworth::bigquery {

struct JobLimits {
  Bytes billed{unknown};
  Bytes billed_by_statement{unknown};  // of a script
  WallTime time{unknown};
  Money cost{infinity};  // BigQuery has no such limit, so the job is watched
};

struct JobSubmission {
  std::string id;
  std::string sql;
  std::map<std::string, std::string> labels;
  std::optional<JobLimits> limits;  // a job without limits is only ever a dry run
};

struct JobFailure {
  // `names`: a table, column or function may be missing, or may exist already.
  enum class Cause : std::uint8_t { over_cap, rate_limit, service, names, other };

  std::string reason;  // BigQuery's code: "notFound"
  std::string message;

  Cause cause() const;
  // The job ended through no fault of its own, and may succeed under a new id.
  bool is_transient() const { return cause() == Cause::rate_limit || cause() == Cause::service; }
  // The job was stopped or timed out, and so is not free like other failures.
  bool is_billed() const;
  bool is_over_cap() const { return cause() == Cause::over_cap; }
  // The cap that a job over its cap would have needed. Unknown if the message does not say.
  Bytes bytes_required() const;
  std::string text() const;  // a whole sentence
};

struct PlanStage {
  std::string name;
  double records_read = unknown;
  double records_written = unknown;
  SlotTime slot_time{unknown};
  Bytes shuffled{unknown};
  Bytes spilled{unknown};
};

// The figures of a finished script cover its statements.
struct JobFacts {
  std::string id;
  std::string step;  // the label that says what the job was for
  bool done = false;
  std::optional<JobFailure> failure;
  std::string statement_type;
  bool cache_hit = false;

  Instant created{Instant::duration(unknown)};
  Instant start{Instant::duration(unknown)};
  Instant end{Instant::duration(unknown)};
  SlotTime slot_time{unknown};
  Bytes billed{unknown};
  Bytes processed{unknown};
  Bytes cap{unknown};  // on billed bytes
  Bytes statement_cap{unknown};
  std::string reservation;  // this and the edition are empty on demand
  std::string edition;

  std::vector<std::string> tables;  // "project.dataset.table"
  std::vector<PlanStage> stages;
  std::size_t statement_count = 0;
  std::vector<JobFacts> statements;  // in the order in which they ran

  bool is_script() const { return statement_type == "SCRIPT" || !statements.empty(); }
  bool ran_on_slots() const { return !reservation.empty() || !edition.empty(); }
  WallTime elapsed() const { return WallTime(Instant::duration(end - start).count()); }
  bool may_change_tables() const { return statement_type != "SELECT"; }
  Work work() const;  // of a script, that of its dearest statement
};

inline constexpr const char* step_label = "bqworth_step";

}  // namespace bqworth::bigquery
