#include "bigquery/rest/connection.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bigquery/json_fields.hpp"
#include "bigquery/rest/service_error.hpp"
#include "core/error.hpp"

namespace bqworth::bigquery {
namespace {

constexpr int most_retries = 7;
constexpr WallTime brief_timeout = unit::wall_second * 5;

// A refusal with a 2xx status is a reply that was not JSON, as from a proxy.
bool is_worth_retrying(const ApiReply& answer) {
  return answer.status < 300 || answer.status == 408 || answer.status == 429 ||
         answer.status >= 500 ||
         (answer.status == 403 && answer.refusal->cause() == JobFailure::Cause::rate_limit);
}

}  // namespace

Connection::Connection(Endpoint endpoint, WallTime request_timeout, Pace pace)
    : http_(std::move(endpoint)), request_timeout_(request_timeout), pace_(std::move(pace)) {}

JobFailure Connection::scrubbed(const JobFailure& failure) const {
  return {token_.scrubbed(failure.reason), token_.scrubbed(failure.message)};
}

ApiReply Connection::answer_of(HttpReply reply) const {
  if (reply.status == 0) return {0, "", JobFailure{"no reply", reply.body}};
  if (nests_too_deeply(reply.body)) {
    throw InputError({},
                     fmt::format("the server's reply nests over {} levels deep", most_json_levels),
                     "Check the endpoint and any proxy");
  }
  const Json json = Json::parse(reply.body, nullptr, false);
  if (reply.status / 100 == 2 && json.is_object())
    return {reply.status, std::move(reply.body), std::nullopt};
  JobFailure refusal{text_at(json, "error/errors/0/reason"), text_at(json, "error/message")};
  if (refusal.reason.empty()) refusal.reason = fmt::format("HTTP {}", reply.status);
  if (!json.is_object()) refusal.message = "The reply is not JSON";
  return {reply.status, "", scrubbed(refusal)};
}

ApiReply Connection::ask(const std::string& target, const std::optional<std::string>& json,
                         Retries retries) {
  const bool brief = retries == Retries::brief;
  const WallTime timeout = brief ? std::min(request_timeout_, brief_timeout) : request_timeout_;
  bool renewed = false;
  for (int failures = 0;;) {
    ApiReply answer = answer_of(http_.send(target, json, token_.value(), timeout));
    if (!answer.refusal) return answer;
    if (answer.status / 100 == 3) {
      throw ServiceError(
          "The server answered with a redirect, which the access token does not follow. Check the "
          "endpoint and any proxy.");
    }
    if (answer.status == 401) {
      if (!std::exchange(renewed, true) && token_.renew()) continue;
      throw ServiceError(
          "BigQuery refused the access token. Put a new one in BQWORTH_ACCESS_TOKEN, or unset that "
          "and run `gcloud auth login`.");
    }
    if (!is_worth_retrying(answer)) return answer;
    if (failures == (brief ? 1 : most_retries)) {
      throw ServiceError(fmt::format("A request to BigQuery failed {} times. {}", failures + 1,
                                     answer.refusal->text()));
    }
    const WallTime wait = pace_.backoff(failures++);
    const auto gives_way = [&] {
      return retries == Retries::until_interrupted && pace_.interrupted();
    };
    if (!gives_way()) {
      pace_.say(fmt::format("{} Asking again in {:g} s.", answer.refusal->text(),
                            wait.in(unit::wall_second)));
      pace_.wait(wait);
    }
    if (gives_way()) return {0, "", answer.refusal};
  }
}

}  // namespace bqworth::bigquery
