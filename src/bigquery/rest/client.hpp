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

// What a fingerprint query returned.
struct CheckAnswer {
  std::optional<RowDigest> rows;
  bool expired = false;  // BigQuery keeps an answer for about a day
};

// Every call throws a ServiceError if BigQuery gives no answer that it can use.
class Client {
 public:
  Client(Connection& connection, std::string project, std::string location);

  const Pace& pace() const { return connection_.pace(); }

  DryRun dry_run(const std::string& sql);
  // A job that exists already is no refusal. Any other refusal leaves open whether it exists.
  Answer insert(const JobOrder& order, Patience patience);
  // Nothing if there is no such job. A finished script comes with its statements.
  std::optional<JobFacts> find(const std::string& id, Patience patience = Patience::full);
  // Whether BigQuery took the request. This alone throws no ServiceError.
  bool cancel(const std::string& id);
  // A running script with the statements that it has begun.
  JobFacts with_statements_so_far(JobFacts script);
  CheckAnswer check_answer(const std::string& id);

 private:
  Connection& connection_;
  std::string project_;
  std::string location_;
};

}  // namespace bqworth::bigquery
