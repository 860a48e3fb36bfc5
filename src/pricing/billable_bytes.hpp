// Which of the jobs in a table on demand charges for.
#pragma once

#include "core/job_table.hpp"

namespace bqworth {

// Failed jobs, cache hits, dry runs and the shared pool are free.
inline Bytes billable_bytes(const JobTable& table, std::size_t row) {
  const Outcome outcome = table.outcome[row];
  const bool billed = outcome == Outcome::succeeded || outcome == Outcome::cancelled;
  return billed && table.work[row] != Work::shared_pool ? table.billed[row] : Bytes(0);
}

}  // namespace bqworth
