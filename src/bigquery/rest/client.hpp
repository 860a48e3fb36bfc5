// The calls on jobs that `measure` makes, in one project and location.
#pragma once

#include <optional>
#include <string>

#include "bigquery/json_fields.hpp"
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
  // Submits a job. "It exists already" counts as success. After any other refusal it still may.
  ApiReply insert(const JobSubmission& submission, Retries retries);
  // Fetches a job, if there is one. A finished script comes with its statements.
  std::optional<JobFacts> find(const std::string& id, Retries retries = Retries::full);
  // Whether BigQuery accepted the request. Unlike the other calls, it throws no ServiceError.
  bool cancel(const std::string& id);
  // A running script with the statements that it has begun.
  JobFacts with_statements_so_far(JobFacts script);
  CheckAnswer check_answer(const std::string& id);

 private:
  std::string path_of_all(std::string_view collection = "jobs") const;
  std::string path_of(std::string_view collection, const std::string& id,
                      std::string_view action = "") const;
  std::optional<Json> get(const std::string& target, Retries retries = Retries::full) const;
  std::vector<Json> statements(const std::string& script, Retries retries) const;
  std::vector<Json> whole_statements(const JobFacts& script) const;

  Connection& connection_;
  std::string project_;
  std::string location_;
};

}  // namespace bqworth::bigquery
