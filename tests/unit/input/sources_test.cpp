// Synthetic records in the shape of each source.
#include <doctest/doctest.h>

#include "job_files.hpp"

namespace bqworth::test {
namespace {

// One query in every source: 2.5 s from 2026-03-02 00:00:00 UTC, which is 1772409600 s since 1970.
const char* const jobs_row =
    R"({"job_id": "j1", "project_id": "acme", "user_email": "a@example.com",
  "job_type": "QUERY", "statement_type": "SELECT", "state": "DONE", "cache_hit": "false",
  "start_time": "2026-03-02 00:00:00 UTC", "end_time": "2026-03-02 00:00:02.5 UTC",
  "total_slot_ms": "7000", "total_bytes_billed": "20971520", "error_result": null,
  "reservation_id": "admin:EU.etl", "labels": [{"key": "team", "value": "growth"}],
  "referenced_tables": [{"project_id": "acme", "dataset_id": "shop", "table_id": "orders"}]})";

const char* const rest_job = R"({"kind": "bigquery#job", "user_email": "a@example.com",
  "jobReference": {"projectId": "acme", "jobId": "j1", "location": "EU"},
  "configuration": {"jobType": "QUERY", "labels": {"team": "growth"}}, "status": {"state": "DONE"},
  "statistics": {"startTime": "1772409600000", "endTime": 1772409602500.0, "totalSlotMs": "7000",
    "reservation_id": "admin:EU.etl",
    "query": {"totalBytesBilled": "20971520", "statementType": "SELECT",
      "timeline": [{"totalSlotMs": "5"}],
      "referencedTables": [{"projectId": "acme", "datasetId": "shop", "tableId": "orders"}]}}})";

const char* const audit_metadata = R"({"jobChange": {"job": {"jobName": "projects/acme/jobs/j1",
  "jobConfig": {"type": "QUERY", "labels": {"team": "growth"},
                "queryConfig": {"statementType": "SELECT"}},
  "jobStatus": {"jobState": "DONE"},
  "jobStats": {"startTime": "2026-03-02T00:00:00Z", "endTime": "2026-03-02T00:00:02.500000000Z",
    "totalSlotMs": "7000", "reservation": "projects/admin/locations/EU/reservations/etl",
    "queryStats": {"totalBilledBytes": "20971520",
                   "referencedTables": ["projects/acme/datasets/shop/tables/orders"]}}}}})";

const char* const legacy_entry = R"({"protoPayload": {
  "authenticationInfo": {"principalEmail": "a@example.com"},
  "serviceData": {"jobCompletedEvent": {"job": {
    "jobName": {"projectId": "acme", "jobId": "j1", "location": "EU"},
    "jobConfiguration": {"labels": {"team": "growth"}, "query": {"statementType": "SELECT"}},
    "jobStatus": {"state": "DONE", "error": {}},
    "jobStatistics": {"startTime": "2026-03-02T00:00:00.000Z", "endTime": "2026-03-02T00:00:02.500Z",
      "totalSlotMs": "7000", "totalBilledBytes": "20971520", "reservation": "admin:EU.etl",
      "referencedTables": [{"projectId": "acme", "datasetId": "shop", "tableId": "orders"}]}}}}}})";

std::string log_entry(const std::string& payload, const std::string& member) {
  return R"({"resource": {"labels": {"location": "EU"}}, ")" + payload +
         R"(": {"authenticationInfo": {"principalEmail": "a@example.com"}, )" + member + "}}";
}

std::string audit_entry(const std::string& metadata) {
  return log_entry("protoPayload", R"("metadata": )" + metadata);
}

std::string sink_row() {
  std::string escaped;
  for (const char letter : std::string_view(audit_metadata)) {
    if (letter == '"') escaped += '\\';
    escaped += letter == '\n' ? ' ' : letter;
  }
  return log_entry("protopayload_auditlog", R"("metadataJson": ")" + escaped + '"');
}

const char* const jobs_csv =
    "job_id,project_id,user_email,statement_type,start_time,end_time,total_slot_ms,"
    "total_bytes_billed,reservation_id,labels,referenced_tables\n"
    R"(j1,acme,a@example.com,SELECT,1772409600000,1772409602500,7000,20971520,admin:EU.etl,)"
    R"("[{""key"":""team"",""value"":""growth""}]",acme.shop.orders)"
    "\n";

std::vector<std::string> every_source() {
  return {jobs_row,
          jobs_csv,
          rest_job,
          audit_entry(audit_metadata),
          sink_row(),
          legacy_entry,
          R"({"kind": "bigquery#jobList", "jobs": [)" + std::string(rest_job) + "]}"};
}

}  // namespace

TEST_CASE("every source gives the same job, under the column names of JOBS") {
  JobRequest request = asking({"job_id", "Project ID", "user_email", "statement_type", "location",
                               "reservation_id", "label:team", "table"});
  request.details = {.times = true, .reservation = true};
  for (const std::string& record : every_source()) {
    CAPTURE(record);
    const JobTable table = read_text(record, request);
    REQUIRE(table.size() == 1);
    CHECK(table.slot_time[0].count() == 7000);
    CHECK(table.billed[0].count() == 20 * mib);
    CHECK(table.elapsed[0].count() == 2500);
    CHECK(table.start[0].time_since_epoch().count() == 1772409600000);
    CHECK(table.outcome[0] == Outcome::succeeded);
    CHECK(table.location[0] == "eu");
    CHECK(table.reservation[0] == "admin:EU.etl");
    std::string keys;
    for (const KeyColumn& key : table.keys) keys += key.cells[0] + " ";
    CHECK(keys == "j1 acme a@example.com SELECT eu admin:EU.etl growth acme.shop.orders ");
    CHECK(table.account.notes.empty());
  }
}

TEST_CASE("one job counts once across sources") {
  const JobTable table = read_text(std::string(jobs_row) + rest_job + legacy_entry + sink_row());
  CHECK(counts(table.billed) == Counts{20 * mib});
  CHECK(table.account.rows == 4);
  CHECK(left_out(table, "repeated") == 3);
}

TEST_CASE("of a job's log entries the finished one counts, and other entries are no jobs") {
  const std::string running = audit_entry(R"({"jobInsertion": {"job": {
    "jobName": "projects/acme/jobs/j1", "jobStatus": {"jobState": "RUNNING"}}}})");
  const std::string read =
      audit_entry(R"({"tableDataRead": {"jobName": "projects/acme/jobs/j1"}})");
  const JobTable table = read_text(read + running + audit_entry(audit_metadata), asking({"state"}));
  CHECK(counts(table.slot_time) == Counts{7000});
  CHECK(cells(table, "state") == "DONE");
  CHECK(left_out(table, "not-a-job") == 1);
  CHECK(left_out(read_text(running), "unfinished") == 1);
}

TEST_CASE("an audit log omits its zeros, and numbers its errors") {
  const auto job = [](const std::string& id, const std::string& members) {
    return audit_entry(R"({"jobChange": {"job": {"jobName": "projects/p/jobs/)" + id + "\", " +
                       members + "}}}");
  };
  const JobTable table = read_text(job("ddl", R"("jobStats": {"reservation": "unreserved"})") +
                                   job("bad", R"("jobStatus": {"errorResult": {"code": 3}})") +
                                   job("stopped", R"("jobStatus": {"errorResult": {"code": 1}})") +
                                   job("load", R"("jobConfig": {"type": "IMPORT"})"));
  CHECK(counts(table.billed) == Counts{0, 0, 0, 0});
  CHECK(counts(table.slot_time) == Counts{0, 0, 0, 0});
  CHECK(table.outcome ==
        std::vector{Outcome::succeeded, Outcome::failed, Outcome::cancelled, Outcome::succeeded});
  CHECK(table.work[3] == Work::shared_pool);
}

TEST_CASE("a listed job without its configuration is still known for a load") {
  const JobTable table = read_text(R"({"jobs": [{"jobReference": {"jobId": "l"}, "state": "DONE",
    "statistics": {"load": {"outputRows": "5"}}}], "nextPageToken": "x"})");
  CHECK(table.work == std::vector{Work::shared_pool});
  CHECK(counts(table.billed) == Counts{0});
  CHECK_SAYS(note(table, "row-cap"), "standard input");
}

TEST_CASE("dbt gives a job for each node that ran one") {
  JobRequest request = asking({"unique_id", "statement_type"});
  request.details.times = true;
  const JobTable table = read_text(R"({"metadata": {}, "elapsed_time": 9, "results": [
    {"unique_id": "model.shop.orders", "execution_time": 1.5,
     "timing": [{"name": "compile", "started_at": "2026-03-01T00:00:00Z"},
                {"name": "execute", "started_at": "2026-03-02T00:00:00.0Z",
                 "completed_at": "2026-03-02T00:00:01.5Z"}],
     "adapter_response": {"job_id": "a", "code": "CREATE TABLE", "bytes_billed": 10485760,
                          "slot_ms": 40, "location": "asia-east1"}},
    {"unique_id": "model.shop.users", "adapter_response": {"job_id": "b", "bytes_billed": null}},
    {"unique_id": "seed.shop.codes", "execution_time": 2, "adapter_response": {"code": "INSERT"}},
    {"unique_id": "model.shop.skipped", "execution_time": 0, "adapter_response": {}}]})",
                                   request);
  CHECK(cells(table, "unique_id") == "model.shop.orders|model.shop.users");
  CHECK(cells(table, "statement_type") == "CREATE_TABLE|");
  CHECK(counts(table.billed) == Counts{10 * mib, -1});
  CHECK(counts(table.elapsed) == Counts{1500, -1});
  CHECK(table.start[0].time_since_epoch().count() == 1772409600000);
  CHECK(table.location[0] == "asia-east1");
  CHECK(left_out(table, "not-a-job") == 2);
}

TEST_CASE("a benchmark's record of a script already includes its children") {
  const JobTable table = read_text(R"({"job_id": "s", "myth": "cte", "variant": "temp", "rep": 2,
    "slot_ms": 900, "bytes_billed": 0, "bytes_processed": 5, "elapsed_ms": 80,
    "statement_type": "SCRIPT", "reservation": "ON_DEMAND", "edition": null,
    "children": [{"job_id": "c", "slot_ms": 900}]})",
                                   asking({"myth", "rep", "reservation_id"}));
  CHECK(counts(table.slot_time) == Counts{900});
  CHECK(counts(table.billed) == Counts{0});
  CHECK(cells(table, "myth") + cells(table, "rep") == "cte2");
}

TEST_CASE("shuffle and spill are summed over a job's stages") {
  JobRequest request;
  request.details.shuffle = true;
  const JobTable table = read_text(R"({"slot_ms": 1, "job_stages": [
    {"shuffle_output_bytes": "30", "shuffle_output_bytes_spilled": "4"},
    {"shuffle_output_bytes": "12", "shuffle_output_bytes_spilled": "0"}]} {"slot_ms": 1})",
                                   request);
  CHECK(counts(table.shuffled) == Counts{42, -1});
  CHECK(counts(table.spilled) == Counts{4, -1});
}

TEST_CASE("a timeline is refused, because its bytes repeat for every second") {
  CHECK_SAYS(
      read_error("period_start,job_id,period_slot_ms,total_bytes_billed\n1772409600,a,5,9\n"),
      "standard input:2: this is a timeline");
}

}  // namespace bqworth::test
