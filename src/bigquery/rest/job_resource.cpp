#include "bigquery/rest/job_resource.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "bigquery/rest/service_error.hpp"
#include "core/job_table.hpp"
#include "core/text.hpp"
#include "input/jobs/read_jobs.hpp"

namespace bqworth::bigquery {
namespace {

// The API writes every 64-bit integer as a string.
std::string int64_text(auto quantity) {
  return fmt::format("{:.0f}", std::floor(quantity.count()));
}

JobTable read_as_one_run(const Json& job, const std::vector<Json>& statements) {
  std::stringstream lines;
  lines << line_of(job) << '\n';
  for (Json statement : statements) {
    statement["statistics"]["parentJobId"] = text_at(job, "jobReference/jobId");
    lines << line_of(statement) << '\n';
  }
  Sources sources;
  sources.add("reply", std::move(lines).str());
  JobRequest request;
  request.paths = {"reply"};
  request.details.reservation = true;
  try {
    if (JobTable table = read_jobs(request, sources); table.size() == 1) return table;
  } catch (const InputError&) {
    // Its message may quote the reply.
  }
  throw ServiceError("BigQuery's reply is not a job that can be read. Check the endpoint.");
}

PlanStage stage_of(const Json& stage) {
  return {text_at(stage, "name"),
          number_at(stage, "recordsRead"),
          number_at(stage, "recordsWritten"),
          SlotTime(number_at(stage, "slotMs")),
          Bytes(number_at(stage, "shuffleOutputBytes")),
          Bytes(number_at(stage, "shuffleOutputBytesSpilled"))};
}

}  // namespace

Json resource_of(const JobSubmission& submission, const std::string& project,
                 const std::string& location) {
  Json query{{"query", submission.sql}, {"useLegacySql", false}, {"useQueryCache", false}};
  Json configuration{{"dryRun", !submission.limits}};
  if (submission.limits) {
    query["maximumBytesBilled"] = int64_text(submission.limits->billed);
    if (known(submission.limits->billed_by_statement))
      query["scriptOptions"]["statementByteBudget"] =
          int64_text(submission.limits->billed_by_statement);
    configuration["jobTimeoutMs"] = int64_text(submission.limits->time);
    configuration["labels"] = submission.labels;
  }
  configuration["query"] = std::move(query);
  return {
      {"jobReference", {{"projectId", project}, {"jobId", submission.id}, {"location", location}}},
      {"configuration", std::move(configuration)}};
}

JobFacts facts_of(const Json& job) {
  const Json& statistics = at_path(job, "statistics");
  const Json& query = at_path(statistics, "query");
  const auto instant = [&](const char* key) {
    return Instant(Instant::duration(number_at(statistics, key)));
  };
  const auto either = [&](const char* key) {
    return std::fmax(number_at(statistics, key), number_at(query, key));
  };
  JobFacts facts;
  facts.id = text_at(job, "jobReference/jobId");
  facts.step = text_at(at_path(job, "configuration/labels"), step_label);
  facts.done = text_at(job, "status/state") == "DONE";
  if (const Json& error = at_path(job, "status/errorResult"); !error.empty()) {
    facts.failure = {text_at(error, "reason"), text_at(error, "message")};
    if (facts.failure->reason.empty()) facts.failure->reason = "unknown";
  }
  facts.statement_type = text_at(query, "statementType");
  facts.cache_hit = at_path(query, "cacheHit") == true;
  facts.created = instant("creationTime");
  facts.start = instant("startTime");
  facts.end = instant("endTime");
  facts.slot_time = SlotTime(either("totalSlotMs"));
  facts.billed = Bytes(number_at(query, "totalBytesBilled"));
  facts.processed = Bytes(either("totalBytesProcessed"));
  facts.cap = Bytes(number_at(job, "configuration/query/maximumBytesBilled"));
  facts.statement_cap =
      Bytes(number_at(job, "configuration/query/scriptOptions/statementByteBudget"));
  facts.edition = text_at(statistics, "edition");
  if (facts.edition == "RESERVATION_EDITION_UNSPECIFIED") facts.edition.clear();
  facts.statement_count =
      static_cast<std::size_t>(std::fmax(number_at(statistics, "numChildJobs"), 0));
  for (const Json& table : list_at(query, "referencedTables")) {
    facts.tables.push_back(fmt::format("{}.{}.{}", text_at(table, "projectId"),
                                       text_at(table, "datasetId"), text_at(table, "tableId")));
  }
  for (const Json& stage : list_at(query, "queryPlan")) facts.stages.push_back(stage_of(stage));
  return facts;
}

void add_statements(JobFacts& script, const std::vector<Json>& statements) {
  for (const Json& resource : statements) {
    JobFacts statement = facts_of(resource);
    if (statement.failure && !statement.failure->is_billed()) statement.billed = Bytes(0);
    if (script.edition.empty()) script.edition = statement.edition;
    for (const std::string& table : statement.tables) add_once(script.tables, table);
    script.stages.insert(script.stages.end(), statement.stages.begin(), statement.stages.end());
    statement.tables.clear();
    statement.stages.clear();
    script.statements.push_back(std::move(statement));
  }
}

JobFacts settled_facts_of(const Json& job, const std::vector<Json>& statements) {
  JobFacts facts = facts_of(job);
  add_statements(facts, statements);

  const JobTable run = read_as_one_run(job, statements);
  facts.slot_time = run.slot_time[0];
  facts.reservation = run.reservation[0];
  if (facts.failure && statements.empty()) {
    // A script pays for the statements before its failure.
    if (!facts.failure->is_billed() && facts.statement_count == 0) facts.billed = Bytes(0);
  } else {
    // Derived bytes are left for a reader to derive again, so that it can say so.
    facts.billed = run.bytes_basis[0] == BytesBasis::given ? run.billed[0] : Bytes(unknown);
  }
  return facts;
}

Forecast forecast_of(Json dry_run) {
  dry_run["configuration"]["dryRun"] = true;
  dry_run["status"]["state"] = "DONE";
  const std::string accuracy = text_at(dry_run, "statistics/query/totalBytesProcessedAccuracy");
  Forecast forecast;
  forecast.script = text_at(dry_run, "statistics/query/statementType") == "SCRIPT";
  if (known(facts_of(dry_run).processed)) forecast.billed = read_as_one_run(dry_run, {}).billed[0];
  if (accuracy == "UPPER_BOUND") forecast.bound = Forecast::Bound::at_most;
  if (accuracy == "LOWER_BOUND" || forecast.script) forecast.bound = Forecast::Bound::at_least;
  // A script's dry run may stop before its first read.
  if (forecast.script && forecast.billed == Bytes(0)) forecast.billed = Bytes(unknown);
  return forecast;
}

}  // namespace bqworth::bigquery
