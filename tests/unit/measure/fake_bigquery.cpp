#include "unit/measure/fake_bigquery.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "support/program.hpp"

namespace bqworth::test {
namespace {

using Resource = nlohmann::json;

constexpr std::size_t statements_a_page = 2;

std::string digits(double number) { return std::to_string(static_cast<long long>(number)); }

WireReply sent(const Resource& body) { return {200, body.dump(), "", {}}; }

FakeJob job_inserted_by(const std::string& body) {
  Resource json = Resource::parse(body);
  const auto number = [&](const char* path) {
    return std::stod(json.value(Resource::json_pointer(path), "0"));
  };
  FakeJob job;
  job.id = json["jobReference"]["jobId"];
  job.request = body;
  job.sql = json["configuration"]["query"]["query"];
  job.labels = json["configuration"].value("labels", job.labels);
  job.cap = number("/configuration/query/maximumBytesBilled");
  job.statement_cap = number("/configuration/query/scriptOptions/statementByteBudget");
  job.timeout_ms = number("/configuration/jobTimeoutMs");
  return job;
}

std::string statement_type_of(const std::string& sql) {
  if (sql.starts_with("CREATE MODEL")) return "CREATE_MODEL";
  if (sql.starts_with("CREATE")) return "CREATE_TABLE_AS_SELECT";
  return sql.starts_with("DROP") ? "DROP_TABLE" : "SELECT";
}

// As in real replies, a script names no reservation and has no plan, and a failure has no bytes.
Resource job_resource(const FakeJob& job, const std::string& edition) {
  Resource json = Resource::parse(job.request);
  json["kind"] = "bigquery#job";
  json["user_email"] = "someone@example.com";
  json["principal_subject"] = "user:someone@example.com";
  json["status"]["state"] = job.done() ? "DONE" : "RUNNING";
  Resource& statistics = json["statistics"];
  statistics = {{"creationTime", digits(job.start_ms - 90)}, {"startTime", digits(job.start_ms)}};
  const FakeQuery& query = job.query;
  const bool script = !query.statements.empty();
  if (!script && !edition.empty() && !query.on_demand)
    statistics.update({{"reservation_id", "admin:US.main"}, {"edition", edition}});
  if (query.slot_ms_a_poll > 0)
    statistics["totalSlotMs"] = digits(query.slot_ms_a_poll * job.polls);
  if (!job.done()) return json;

  statistics["endTime"] = digits(job.start_ms + query.elapsed_ms);
  Resource& figures = statistics["query"];
  figures["statementType"] = script ? "SCRIPT" : statement_type_of(job.sql);
  if (script) statistics["numChildJobs"] = std::to_string(query.statements.size());
  if (!job.error.empty()) {
    json["status"]["errorResult"] = {
        {"reason", job.error},
        {"message", job.cancelled ? "Job execution was cancelled: User requested cancellation"
                    : job.required > 0
                        ? "Query exceeded limit for bytes billed: " + digits(job.statement_cap) +
                              ". " + digits(job.required) + " or higher required."
                        : "It failed for someone@example.com."}};
    if (!script && !job.cancelled && query.billed == 0) return json;
  }
  statistics["totalSlotMs"] = digits(query.slot_ms.front());
  if (query.hides_bytes) return json;
  figures["totalBytesBilled"] = figures["totalBytesProcessed"] = digits(query.billed);
  if (script) return json;
  figures["cacheHit"] = false;
  figures["referencedTables"] = {
      {{"projectId", "p"}, {"datasetId", "shop"}, {"tableId", "orders"}}};
  figures["queryPlan"] = {{{"name", "S00: Input"},
                           {"recordsRead", "5000"},
                           {"recordsWritten", "40"},
                           {"slotMs", "7"},
                           {"shuffleOutputBytes", "640"},
                           {"shuffleOutputBytesSpilled", "0"}}};
  return json;
}

Resource statement_resource(const FakeJob& script, std::size_t index, const std::string& edition) {
  FakeJob job = script;
  job.query.on_demand = index == script.query.training;
  job.sql = job.query.on_demand ? "CREATE MODEL" : "SELECT";
  job.error.clear();
  job.query.polls = 0;
  job.query.billed = script.query.statements.at(index);
  job.query.slot_ms.front() /= static_cast<double>(script.query.statements.size());
  job.query.statements.clear();
  Resource json = job_resource(job, edition);
  json["jobReference"]["jobId"] = "script_job_" + script.id + "_" + std::to_string(index);
  json["statistics"]["parentJobId"] = script.id;
  return json;
}

// Newest first and without plans. A running script has finished one statement for each poll.
Resource statement_page(const FakeJob& script, const std::string& token,
                        const std::string& edition) {
  constexpr std::string_view opening = "a+b/c=&";
  std::size_t left = script.query.statements.size();
  if (!script.done()) left = std::min(left, static_cast<std::size_t>(script.polls));
  if (!token.empty()) left = std::stoul(token.substr(opening.size()));
  Resource page{{"kind", "bigquery#jobList"}};
  while (left > 0 && page.value("jobs", Resource()).size() < statements_a_page) {
    page["jobs"].push_back(statement_resource(script, --left, edition));
    page["jobs"].back()["statistics"]["query"].erase("queryPlan");
  }
  if (left > 0) page["nextPageToken"] = std::string(opening) + std::to_string(left);
  return page;
}

// Only each statement is capped, which is the reading of Google's reference that costs most.
void apply_caps(FakeJob& job) {
  std::vector<double>& statements = job.query.statements;
  if (statements.empty()) {
    if (job.cap > 0 && job.query.billed > job.cap) job.error = "bytesBilledLimitExceeded";
    if (!job.error.empty() && job.error != "timeout") job.query.billed = 0;
    return;
  }
  const auto refused = std::ranges::find_if(
      statements, [&](double bytes) { return job.statement_cap > 0 && bytes > job.statement_cap; });
  if (refused != statements.end()) {
    job.error = "bytesBilledLimitExceeded";
    job.required = std::exchange(*refused, 0);
    statements.erase(refused + 1, statements.end());
  }
  job.query.billed = std::accumulate(statements.begin(), statements.end(), 0.0);
}

void fail_on(const std::vector<std::string>& faults) {
  for (const std::string& fault : faults) FAIL_CHECK("not in the API: ", fault);
}

void stop_job(FakeJob& job) {
  if (job.done()) return;
  job.cancelled = true;
  job.error = "stopped";
  job.query.polls = job.polls + 2;
  if (job.query.slot_ms_a_poll > 0) job.query.slot_ms = {job.query.slot_ms_a_poll * job.polls};
  if (job.query.statements.empty()) return;
  job.query.statements.resize(static_cast<std::size_t>(std::max(job.polls, 1)));
  apply_caps(job);
}

}  // namespace

std::string FakeJob::name() const {
  if (labels.empty()) return "dry";
  return labels.contains("variant") ? labels.at("variant") + labels.at("pass")
                                    : labels.at("bqworth");
}

FakeBigQuery::FakeBigQuery()
    : server_([this](const WireRequest& request) { return answer(request); }) {}

std::string FakeBigQuery::order() const {
  std::string names;
  for (const FakeJob& job : jobs) {
    if (job.name() != "probe") names.append(names.empty() ? "" : " ").append(job.name());
  }
  return names;
}

const FakeJob& FakeBigQuery::job(const std::string& name) const {
  const auto found = std::ranges::find(jobs, name, &FakeJob::name);
  if (found == jobs.end()) throw std::runtime_error("no job is named " + name);
  return *found;
}

double FakeBigQuery::bytes_billed() const {
  double total = 0;
  for (const FakeJob& job : jobs) total += job.query.billed;
  return total;
}

WireReply FakeBigQuery::refusal(unsigned status, const std::string& reason,
                                const std::string& message) {
  const Resource error{{"code", status},
                       {"message", message},
                       {"errors", {{{"reason", reason}, {"message", message}}}}};
  return {status, Resource{{"error", error}}.dump(), "", {}};
}

FakeQuery& FakeBigQuery::query_for(const std::string& sql) {
  for (auto& [text, query] : queries) {
    if (contains(sql, text)) return query;
  }
  return free_query_;
}

WireReply FakeBigQuery::dry_run(const std::string& sql) {
  const FakeQuery& query = query_for(sql);
  if (query.needs_fixture && !has_fixture_) return refusal(404, "notFound", "Not found: Table f");
  if (const auto colon = query.dry_error.find(": "); colon != std::string::npos)
    return refusal(400, query.dry_error.substr(0, colon), query.dry_error.substr(colon + 2));
  const std::string bytes = digits(query.dry_bytes >= 0 ? query.dry_bytes : query.billed);
  Resource figures{{"statementType", query.statements.empty() ? statement_type_of(sql) : "SCRIPT"}};
  if (!query.hides_bytes) {
    figures.update({{"totalBytesProcessed", bytes},
                    {"totalBytesBilled", "0"},
                    {"totalBytesProcessedAccuracy", query.accuracy}});
  }
  return sent({{"jobReference", {{"projectId", "p"}, {"location", "US"}}},
               {"status", {{"state", "DONE"}}},
               {"statistics", {{"creationTime", "1780000000123"}, {"query", figures}}}});
}

WireReply FakeBigQuery::insert(FakeJob job) {
  if (std::ranges::count(jobs, job.id, &FakeJob::id) > 0)
    return refusal(409, "duplicate", "Already Exists: Job");
  FakeQuery& query = query_for(job.sql);
  job.query = query;
  job.query.slot_ms = {query.slot_ms[query.runs++ % query.slot_ms.size()]};
  job.start_ms = 1780000000123 + 7001 * static_cast<double>(jobs.size());
  if (!query.errors.empty()) {
    job.error = query.errors.front();
    query.errors.pop_front();
  }
  if (query.needs_fixture && !has_fixture_) job.error = "notFound";
  apply_caps(job);
  if (job.error.empty() && job.sql.starts_with("CREATE")) has_fixture_ = true;
  if (job.error.empty() && job.sql.starts_with("DROP")) has_fixture_ = false;
  return sent(job_resource(jobs.emplace_back(std::move(job)), edition));
}

WireReply FakeBigQuery::serve(const ApiCall& call, const WireRequest& request) {
  if (call.method == "insert") {
    FakeJob job = job_inserted_by(request.body);
    const bool dry = Resource::parse(request.body)["configuration"].value("dryRun", false);
    return dry ? dry_run(job.sql) : insert(std::move(job));
  }
  std::map<std::string, std::string> query = request.query;
  for (FakeJob& job : jobs) {
    if (call.method == "list" && query["parentJobId"] == job.id)
      return sent(statement_page(job, query["pageToken"], edition));
    if (query["location"] != Resource::parse(job.request)["jobReference"].value("location", ""))
      continue;
    if (const std::string prefix = "script_job_" + job.id + "_"; call.job_id.starts_with(prefix))
      return sent(statement_resource(job, std::stoul(call.job_id.substr(prefix.size())), edition));
    if (call.job_id != job.id) continue;
    if (call.method == "cancel") {
      stop_job(job);
      return sent({{"job", job_resource(job, edition)}});
    }
    if (call.method == "getQueryResults") {
      const Resource row{{"f", {{{"v", job.query.row_count}}, {{"v", job.query.fingerprint}}}}};
      return sent({{"jobComplete", true}, {"rows", Resource::array({row})}});
    }
    const Resource before = job_resource(job, edition);
    ++job.polls;
    return sent(before);
  }
  return refusal(404, "notFound", "Not found: Job");
}

WireReply FakeBigQuery::answer(const WireRequest& request) {
  const ApiCall call = api_call_of(request);
  fail_on(call.faults);
  if (!call.faults.empty()) return refusal(400, "invalid");
  if (tokens_seen.empty() || tokens_seen.back() != request.authorization)
    tokens_seen.push_back(request.authorization);
  if (request.authorization != "Bearer " + token) return refusal(401, "authError");

  std::string name = call.method == "insert" ? job_inserted_by(request.body).name() : "";
  if (const auto job = std::ranges::find(jobs, call.job_id, &FakeJob::id); job != jobs.end())
    name = job->name();
  ++calls[name == "dry" ? name : call.method];
  const Serve checked = [&] {
    WireReply reply = serve(call, request);
    if (reply.status == 200) fail_on(api_faults(reply.body, call.reply_schema));
    return reply;
  };
  return hook ? hook(call, name, checked) : checked();
}

}  // namespace bqworth::test
