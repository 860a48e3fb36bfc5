// What kind of job a row is, and how sure its figures are.
#pragma once

#include <cstdint>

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

}  // namespace bqworth
