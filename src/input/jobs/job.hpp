// One job on its way from a record into the table.
#pragma once

#include <cstdint>

#include "core/job_table.hpp"

namespace bqworth::jobs {

// A 64-bit hash of the job's id; 0 for none. Among ten million jobs, the chance that any two
// share one is 3 in a million.
using JobId = std::uint64_t;

struct Role {
  bool unfinished : 1 = false;
  bool script : 1 = false;           // the parent of a script's statements
  bool stray_statement : 1 = false;  // named like a script's statement, but with no parent given
  bool doubtful_zero : 1 = false;    // processed bytes and billed none, perhaps in a reservation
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
  std::uint32_t line = 0;
  std::uint32_t count = 1;
  RowForm form = RowForm::job;
  std::optional<Feature> feature;
  Outcome outcome = Outcome::succeeded;
  Work work = Work::query;
  BytesBasis bytes_basis = BytesBasis::missing;
  Role role;
};

}  // namespace bqworth::jobs
