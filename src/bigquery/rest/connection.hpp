// Authorised requests to the REST API, retried until BigQuery gives an answer that stands.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "bigquery/job_facts.hpp"
#include "bigquery/pace.hpp"
#include "bigquery/rest/http.hpp"
#include "bigquery/rest/token.hpp"

namespace bqworth::bigquery {

struct ApiReply {
  long status = 0;                    // 0 if the retries gave way to an interruption
  std::string body;                   // valid JSON, unless there is a refusal
  std::optional<JobFailure> refusal;  // for all but 2xx
};

// How long a request is retried.
enum class Retries : std::uint8_t {
  full,
  until_interrupted,
  brief,  // once, and with a short time-out: a job is spending unwatched meanwhile
};

class Connection {
 public:
  Connection(Endpoint endpoint, WallTime request_timeout, Pace pace);

  // Sends a POST if there is `json`, else a GET. Throws a ServiceError when the retries run out.
  ApiReply ask(const std::string& target, const std::optional<std::string>& json = std::nullopt,
               Retries retries = Retries::full);

  const Pace& pace() const { return pace_; }
  std::string escaped(std::string_view text) const { return http_.escaped(text); }
  JobFailure scrubbed(const JobFailure& failure) const;

 private:
  ApiReply answer_of(HttpReply reply) const;

  Http http_;
  WallTime request_timeout_;
  AccessToken token_;
  Pace pace_;
};

}  // namespace bqworth::bigquery
