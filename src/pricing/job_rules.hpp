// Which jobs on demand pays for, at which rate, and for how many bytes.
// Source: Google's pricing page.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/job_kinds.hpp"

namespace bqworth {

// How a job ended.
enum class Ending : std::uint8_t { completed, stopped, timed_out, failed };

// `reason` and `message` are those of the job's error, and both are empty if it has none.
Ending ending_of(std::string_view reason, std::string_view message);

// A failed job is free. One that was stopped or timed out pays the bytes that it reports as billed.
inline bool is_billed(Ending ending) { return ending != Ending::failed; }

// The work of a query job with that statement type, such as "SELECT", in any case.
Work work_of_type(std::string_view statement_type);
// The work of one SQL statement, from its lower-case words outside comments and strings.
Work work_of_statement(std::span<const std::string> words);
// The dearest work that SQL names anywhere, even in a string that EXECUTE IMMEDIATE may run.
Work work_named_in(std::string_view sql);

// Of two kinds of SQL work, the one with the higher rate.
inline Work dearer_of(Work a, Work b) { return a == Work::create_model ? a : b; }

// Some kinds of model are trained on demand, even in a project that has a reservation.
inline bool may_bypass_reservation(Work work) { return work == Work::create_model; }

// The free tier, for the whole billing account in each calendar month.
inline constexpr Bytes free_each_month = unit::tib;

inline constexpr std::size_t work_count = static_cast<std::size_t>(Work::shared_pool) + 1;
inline std::string_view title_of(Work work) {
  return work == Work::create_model ? "CREATE MODEL" : "queries";
}
inline bool has_free_tier(Work work) { return work == Work::query; }

// The least that a query is billed if it reads anything of so many tables.
Bytes minimum_billed(double tables);

// Rounded up to a MiB, and at least `minimum`. A query that reads nothing is free.
Bytes bytes_to_bill(Bytes processed, Bytes minimum);

}  // namespace bqworth
