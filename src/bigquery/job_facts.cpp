#include "bigquery/job_facts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/number.hpp"
#include "pricing/job_rules.hpp"

namespace bqworth::bigquery {

// A request about a job has the reasons that start with "job", and its own status has the others.
JobFailure::Cause JobFailure::cause() const {
  const auto among = [&](std::initializer_list<std::string_view> reasons) {
    return std::ranges::count(reasons, reason) > 0;
  };
  if (reason == "bytesBilledLimitExceeded") return Cause::over_cap;
  if (reason == "rateLimitExceeded") return Cause::rate_limit;
  if (among({"jobBackendError", "jobInternalError", "jobRateLimitExceeded", "backendError",
             "internalError"}))
    return Cause::service;
  const bool names = among({"notFound", "duplicate", "invalidQuery", "invalid"});
  return names && !message.starts_with("Syntax error") ? Cause::names : Cause::other;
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

Work JobFacts::work() const {
  Work dearest = work_of_type(statement_type);
  for (const JobFacts& each : statements) dearest = dearer_of(dearest, each.work());
  return dearest;
}

}  // namespace bqworth::bigquery
