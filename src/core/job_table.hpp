// The jobs that were read, one column per property, each job once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/calendar.hpp"
#include "core/feature.hpp"
#include "core/file_activity.hpp"
#include "core/input_account.hpp"
#include "core/job_kinds.hpp"
#include "core/text_column.hpp"

namespace bqworth {

// The slot time of one job in one second, from JOBS_TIMELINE.
struct JobSecond {
  std::uint32_t job = 0;
  Second second = 0;
  SlotTime slot_time;
};

// The slot time that a job had used so long after its start, from its own `timeline`.
struct JobProgress {
  std::uint32_t job = 0;
  WallTime elapsed;
  SlotTime slot_time;
};

// A record that holds no job, such as a row check in the results of `measure`.
struct SideRecord {
  std::string file;
  std::vector<std::string> cells;  // one for each of the table's keys
};

// Jobs stand in the order in which they were first seen. A figure that a file lacks is `unknown`.
struct JobTable {
  Packed<SlotTime> slot_time;
  Packed<Bytes> billed;
  Packed<WallTime> elapsed;
  std::vector<Outcome> outcome;
  std::vector<Work> work;
  TextColumn location;  // in lower case
  std::vector<BytesBasis> bytes_basis;

  // These are empty unless they were asked for.
  Packed<Instant> start;
  Packed<Instant> end;
  TextColumn reservation;  // "admin:location.name"; empty on demand and in the shared pool
  Packed<Bytes> processed;
  Packed<Bytes> minimum;  // the least that the job is billed, for the tables that it read
  Packed<Bytes> shuffled;
  Packed<Bytes> spilled;
  Packed<std::uint32_t> line;  // in `file`; see `origin`
  TextColumn file;
  Packed<RowForm> form;
  Packed<std::uint32_t> job_count;  // 1 for a job, 0 for a second
  Packed<Features> features;
  Packed<TimeGrain> time_grain;
  Packed<PaidBy> paid_by;
  std::vector<JobSecond> timeline;    // by job, then by second
  std::vector<JobProgress> progress;  // by job, then by time; none for a job in `timeline`

  std::vector<FileActivity> activity;  // of each file, if times were asked for
  bool marks_cache_hits = false;       // whether the files have a field that says so

  std::vector<KeyColumn> keys;
  // The columns and "label:NAME" keys that the files have, to suggest when a key is not present.
  std::vector<std::string> keys_on_offer;
  std::vector<SideRecord> side_records;
  InputAccount account;

  std::size_t size() const { return outcome.size(); }
  std::size_t jobs_in(std::size_t row) const { return job_count.empty() ? 1 : job_count[row]; }
  // Where a job was first seen. Origins must have been asked for when the table was read.
  Origin origin(std::size_t job) const { return {file[job], line[job]}; }
  // The key must have been asked for when the table was read.
  const KeyColumn& column(const JobKey& key) const;
  // As `column`, but a key that no record has is an InputError that suggests the nearest.
  const KeyColumn& required_column(const JobKey& key, const Origin& origin) const;
};

}  // namespace bqworth
