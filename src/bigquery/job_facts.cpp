#include "bigquery/job_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/number.hpp"
#include "pricing/job_rules.hpp"

namespace bqworth::bigquery {

// A request about the job gives the first three, and the job's own status the others.
bool JobFailure::is_transient() const {
  constexpr std::array<std::string_view, 6> reasons{"jobBackendError",      "jobInternalError",
                                                    "jobRateLimitExceeded", "backendError",
                                                    "internalError",        "rateLimitExceeded"};
  return std::ranges::count(reasons, reason) > 0;
}

bool JobFailure::is_billed() const { return bqworth::is_billed(ending_of(reason, message)); }

// "Query exceeded limit for bytes billed: 1000000. 10485760 or higher required."
Bytes JobFailure::bytes_required() const {
  const std::size_t end = message.find(" or higher required");
  if (end == std::string::npos || end == 0) return Bytes(unknown);
  const std::size_t start = message.find_last_not_of("0123456789", end - 1) + 1;
  return Bytes(plain_number(message.substr(start, end - start)).value_or(unknown));
}

std::string JobFailure::text() const {
  std::string_view sentence = message;
  if (sentence.ends_with('.')) sentence.remove_suffix(1);
  return fmt::format("{} ({}).", sentence.empty() ? "No message" : sentence, reason);
}

// That of a script is its dearest statement's.
Work JobFacts::work() const {
  const auto trains = [](const JobFacts& job) { return job.statement_type == "CREATE_MODEL"; };
  return trains(*this) || std::ranges::any_of(statements, trains) ? Work::create_model
                                                                  : Work::query;
}

}  // namespace bqworth::bigquery
