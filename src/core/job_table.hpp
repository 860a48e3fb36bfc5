// The jobs that were read, one column per property, each job once.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/calendar.hpp"
#include "core/feature.hpp"
#include "core/file_activity.hpp"
#include "core/job_key.hpp"
#include "core/note.hpp"
#include "core/packed.hpp"
#include "core/units.hpp"

namespace bqworth {

// `cancelled` is work that stopped part-way and is still billed. That includes a script that
// failed after some of its statements had been billed.
enum class Outcome : std::uint8_t { succeeded, cache_hit, failed, cancelled, dry_run };

// What a query is billed at least, and for each table that it reads.
inline constexpr Bytes least_billed = unit::mib * 10;

// Which rate a job pays.
enum class Work : std::uint8_t {
  query,
  create_model,
  mixed,        // a script of both, taken as one run; its bytes have no one price
  shared_pool,  // a load, copy or extract outside any reservation
};

// How a job's billed bytes were arrived at, from the surest way to the least.
enum class BytesBasis : std::uint8_t {
  given,
  derived,      // from bytes processed
  estimated,    // by a dry run
  upper_bound,  // by a dry run that says the query may read less
  lower_bound,  // by a dry run that says it may read more
  missing,      // hidden by row-level security, or not exported
};

// What a row stands for. The summary export has totals and seconds in place of jobs, and each of
// the two holds all the slot time.
enum class RowForm : std::uint8_t { job, total, second };

// How finely a job's start and end were written.
enum class TimeGrain : std::uint8_t { fine, second, minute };

// What a job was paid by. An export without reservations does not say.
enum class PaidBy : std::uint8_t { not_shown, on_demand, reservation };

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

// Each distinct text is held once; `ids` has one index into `values` for each job. The empty text
// stands for a job without a value.
struct TextColumn {
  std::vector<std::string> values;
  Packed<std::uint32_t> ids;

  const std::string& operator[](std::size_t job) const { return values[ids[job]]; }
};

struct KeyColumn {
  JobKey key;
  TextColumn cells;
  bool present = false;  // whether any record that was read has this key
};

// A record that holds no job, such as a row check in the results of `measure`.
struct SideRecord {
  std::string file;
  std::vector<std::string> cells;  // one for each of the table's keys
};

// What became of the records that were read.
struct InputAccount {
  struct LeftOut {
    std::string id;      // stable, for programs: "repeated"
    std::string reason;  // follows a count: "repeated"
    std::size_t count = 0;
  };

  std::size_t rows = 0;  // records read: the table's jobs plus all that were left out
  std::vector<LeftOut> left_out;
  Notes notes;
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
