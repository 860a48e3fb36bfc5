// One job on its way from a record into the table.
#pragma once

#include <cstdint>

#include "core/calendar.hpp"
#include "core/feature.hpp"
#include "core/job_kinds.hpp"

namespace bqworth::jobs {

// A 64-bit hash of the job's id; 0 for none. Among ten million jobs, the chance that any two
// share one is 3 in a million.
using JobId = std::uint64_t;

struct Role {
  bool unfinished : 1 = false;
  bool script : 1 = false;           // the parent of a script's statements
  bool stray_statement : 1 = false;  // named like a script's statement, but with no parent given
  bool doubtful_zero : 1 = false;    // processed bytes and billed none, perhaps in a reservation
  bool in_edition : 1 = false;       // so it ran in a reservation, named or not
  bool says_on_demand : 1 = false;   // in so many words, which holds for a script too
  bool shows_meter : 1 = false;      // its file would name its reservation, if it had one
  bool still_running : 1 = false;    // a continuous query, which has no end
};

inline constexpr Instant unknown_instant{Instant::duration(unknown)};

struct Job {
  SlotTime slot_time{unknown};
  Bytes billed{unknown};
  Bytes processed{unknown};
  Bytes minimum{unknown};
  WallTime elapsed{unknown};
  Instant start = unknown_instant;
  Instant end = unknown_instant;
  Bytes shuffled{unknown};
  Bytes spilled{unknown};
  Instant second = unknown_instant;  // of a timeline's row, and the slot time used in it
  SlotTime in_second{0};
  JobId id = 0;
  JobId parent = 0;
  std::uint64_t fingerprint = 0;  // of a record without an id; 0 for none
  std::uint32_t line = 0;
  std::uint32_t count = 1;
  RowForm form = RowForm::job;
  Features features;
  TimeGrain time_grain = TimeGrain::fine;
  Outcome outcome = Outcome::succeeded;
  Work work = Work::query;
  BytesBasis bytes_basis = BytesBasis::missing;
  Role role;
};

}  // namespace bqworth::jobs
