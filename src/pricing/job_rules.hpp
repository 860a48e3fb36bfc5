// Which jobs on demand pays for, and how many bytes it bills them. Source: Google's pricing page.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/job_table.hpp"

namespace bqworth {

// How a job ended.
enum class Ending : std::uint8_t { completed, stopped, timed_out, failed };

// `reason` and `message` are those of the job's error, and both are empty if it has none.
Ending ending_of(std::string_view reason, std::string_view message);

// A failed job is free. One that was stopped or timed out pays the bytes that it reports as billed.
inline bool is_billed(Ending ending) { return ending != Ending::failed; }

// The least that a query is billed if it reads anything of so many tables.
Bytes minimum_billed(double tables);

// Rounded up to a MiB, and at least `minimum`. A query that reads nothing is free.
Bytes bytes_to_bill(Bytes processed, Bytes minimum);

}  // namespace bqworth
