// The calls on jobs that `measure` makes, in one project and location.
#pragma once

#include <optional>
#include <string>

#include "bigquery/rest/connection.hpp"

namespace bqworth::bigquery {

struct DryRun {
  Forecast forecast;
  std::optional<JobFailure> failure;
};

// Every call throws a ServiceError if BigQuery gives no answer that it can use.
class Client {
 public:
  Client(Connection& connection, std::string project, std::string location);

  const Pace& pace() const { return connection_.pace(); }

  DryRun dry_run(const std::string& sql);
  // A job that exists already is no refusal. Any other refusal leaves open whether it exists.
  Answer insert(const JobOrder& order, OnInterrupt on_interrupt);
  // Nothing if there is no such job. A finished script comes with its statements.
  std::optional<JobFacts> find(const std::string& id);
  void cancel(const std::string& id);
  // By the statements of a running script. One that hides its bytes counts as `each_at_most`.
  Bytes billed_so_far(const std::string& id, Bytes each_at_most);
  // The answer of a fingerprint query. Nothing once BigQuery has dropped it.
  std::optional<RowDigest> row_digest(const std::string& id);

 private:
  Connection& connection_;
  std::string project_;
  std::string location_;
};

}  // namespace bqworth::bigquery
