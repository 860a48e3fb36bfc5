#include "bigquery/rest/client.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "bigquery/names.hpp"
#include "bigquery/rest/job_resource.hpp"
#include "bigquery/rest/service_error.hpp"

namespace bqworth::bigquery {
namespace {

constexpr long not_found = 404;
constexpr long exists_already = 409;

}  // namespace

std::string Client::path_of_all(std::string_view collection) const {
  return fmt::format("/bigquery/v2/projects/{}/{}", connection_.escaped(project_), collection);
}

std::string Client::path_of(std::string_view collection, const std::string& id,
                            std::string_view action) const {
  return fmt::format("{}/{}{}?location={}", path_of_all(collection), connection_.escaped(id),
                     action, connection_.escaped(location_));
}

std::optional<Json> Client::get(const std::string& target, Retries retries) const {
  const ApiReply answer = connection_.ask(target, std::nullopt, retries);
  if (answer.status == not_found) return std::nullopt;
  if (answer.refusal)
    throw ServiceError(fmt::format("BigQuery refused a request. {}", answer.refusal->text()));
  return Json::parse(answer.body);
}

// A script's statements from all pages of the list, oldest first.
std::vector<Json> Client::statements(const std::string& script, Retries retries) const {
  const std::string first = fmt::format("{}?parentJobId={}&projection=full&maxResults=1000",
                                        path_of_all(), connection_.escaped(script));
  std::vector<Json> jobs;
  std::set<std::string> ids;
  std::set<std::string> tokens;
  for (std::string target = first;;) {
    const std::optional<Json> page = get(target, retries);
    if (!page) throw ServiceError("BigQuery has no list of the script's statements.");
    for (const Json& job : list_at(*page, "jobs")) {
      if (ids.insert(text_at(job, "jobReference/jobId")).second) jobs.push_back(job);
    }
    const std::string token = text_at(*page, "nextPageToken");
    if (token.empty() || !tokens.insert(token).second) break;
    target = fmt::format("{}&pageToken={}", first, connection_.escaped(token));
  }
  std::reverse(jobs.begin(), jobs.end());
  return jobs;
}

// The list of a finished script's statements can lag behind it, and can lack their query plans.
std::vector<Json> Client::whole_statements(const JobFacts& script) const {
  constexpr int most_lists = 4;
  constexpr std::size_t most_plans = 100;
  std::vector<Json> jobs;
  try {
    jobs = statements(script.id, Retries::full);
    for (int lists = 1; lists < most_lists && jobs.size() < script.statement_count; ++lists) {
      pace().wait(pace().backoff(lists - 1));
      jobs = statements(script.id, Retries::full);
    }
    for (std::size_t i = 0; i < std::min(jobs.size(), most_plans); ++i) {
      const JobFacts listed = facts_of(jobs[i]);
      if (listed.stages.empty()) jobs[i] = get(path_of("jobs", listed.id)).value_or(jobs[i]);
    }
  } catch (const ServiceError& error) {
    // The script's own totals say what it used.
    pace().say(fmt::format("The script's statements are not all known. {}", error.what()));
  }
  return jobs;
}

Client::Client(Connection& connection, std::string project, std::string location)
    : connection_(connection), project_(std::move(project)), location_(std::move(location)) {}

ApiReply Client::insert(const JobSubmission& submission, Retries retries) {
  ApiReply answer = connection_.ask(path_of_all(),
                                    line_of(resource_of(submission, project_, location_)), retries);
  if (answer.status == exists_already && submission.limits) answer.refusal.reset();
  return answer;
}

DryRun Client::dry_run(const std::string& sql) {
  const ApiReply answer =
      insert({fmt::format("bqworth_dry_run_{}", fresh_id()), sql, {}, std::nullopt},
             Retries::until_interrupted);
  if (answer.refusal) return {{}, answer.refusal};
  const Json job = Json::parse(answer.body);
  if (const auto failure = facts_of(job).failure) return {{}, connection_.scrubbed(*failure)};
  return {forecast_of(job), std::nullopt};
}

std::optional<JobFacts> Client::find(const std::string& id, Retries retries) {
  const std::optional<Json> job = get(path_of("jobs", id), retries);
  if (!job) return std::nullopt;
  JobFacts facts = facts_of(*job);
  if (facts.id != id)
    throw ServiceError("The reply is not the job that was asked for. Check the endpoint.");
  if (!facts.done) return facts;
  const bool script = facts.statement_count > 0 || facts.is_script();
  facts = settled_facts_of(*job, script ? whole_statements(facts) : std::vector<Json>());
  if (facts.failure) facts.failure = connection_.scrubbed(*facts.failure);
  for (JobFacts& statement : facts.statements) {
    if (statement.failure) statement.failure = connection_.scrubbed(*statement.failure);
  }
  return facts;
}

bool Client::cancel(const std::string& id) {
  try {
    return !connection_.ask(path_of("jobs", id, "/cancel"), "").refusal;
  } catch (const ServiceError&) {
    return false;
  }
}

JobFacts Client::with_statements_so_far(JobFacts script) {
  try {
    add_statements(script, statements(script.id, Retries::brief));
  } catch (const ServiceError& error) {
    throw ServiceError(fmt::format(
        "A script that loops or calls may not run unwatched, and its statements cannot be listed "
        "(which takes the permission bigquery.jobs.list). {}",
        error.what()));
  }
  return script;
}

CheckAnswer Client::check_answer(const std::string& id) {
  const ApiReply answer = connection_.ask(path_of("queries", id));
  if (answer.refusal) return {std::nullopt, answer.status == not_found};
  const Json reply = Json::parse(answer.body);
  RowDigest digest{text_at(reply, "rows/0/f/0/v"), text_at(reply, "rows/0/f/1/v")};
  if (digest.count.empty() || digest.fingerprint.empty()) return {};
  return {digest};
}

}  // namespace bqworth::bigquery
