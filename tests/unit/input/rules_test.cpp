// Synthetic jobs, one for each billing rule that the reader applies.
#include <doctest/doctest.h>

#include "job_files.hpp"

namespace bqworth::test {

TEST_CASE("the simple form may lack a meter, hold fractions and repeat a row") {
  const JobTable table = read_text("variant,slot_ms\na,29414.5\na,29414.5\n");
  CHECK(counts(table.slot_time) == Counts{29414.5, 29414.5});
  CHECK(counts(table.billed) == Counts{-1, -1});
  CHECK(counts(table.elapsed) == Counts{-1, -1});
  CHECK(table.account.notes.empty());
}

TEST_CASE("without a billed figure, bytes are rounded up to a MiB with 10 MiB a table") {
  // The first is Google's sample row in the JOBS reference, which bills 161,480,704 bytes.
  const JobTable table = read_text(R"({"total_bytes_processed": 161164718}
    {"total_bytes_processed": 1} {"total_bytes_processed": 0}
    {"total_bytes_processed": 1, "referenced_tables": ["a.b.c", "a.b.d"]}
    {"total_bytes_processed": 99, "total_bytes_billed": 0, "reservation_id": null})");
  CHECK(counts(table.billed) == Counts{161480704, 10 * mib, 0, 20 * mib, 0});
  CHECK(table.bytes_basis[0] == BytesBasis::derived);
  CHECK(table.bytes_basis[4] == BytesBasis::given);
  CHECK_SAYS(note(table, "derived-bytes"), "3 jobs");
  CHECK(note(table, "zero-billed").empty());
}

TEST_CASE("a reservation's job that shows no billed bytes does not look free") {
  const JobTable table = read_text(
      "reservation_id,slot_ms,billed_bytes,processed_bytes\n"
      "a:US.r,5,0,52428800\na:US.r,5,,52428800\na:US.r,5,0,\na:US.r,5,0,0\n");
  CHECK(counts(table.billed) == Counts{50 * mib, 50 * mib, -1, 0});
}

TEST_CASE("processed bytes that billed nothing are free only if the job is known to be on demand") {
  CHECK(counts(read_text("billed_bytes,processed_bytes\n0,52428800\n").billed) == Counts{-1});
  CHECK(counts(read_text("reservation_id,statement_type,billed_bytes,processed_bytes\n"
                         ",SELECT,0,52428800\n,SCRIPT,0,52428800\n")
                   .billed) == Counts{0, -1});
}

TEST_CASE("hidden bytes are unknown, and their share of slot time is told") {
  const JobTable table = read_text("job_id,slot_ms,billed_bytes\nseen,300,5\nhidden,100,\n");
  CHECK(counts(table.billed) == Counts{5, -1});
  CHECK_SAYS(note(table, "unknown-bytes"), "1 job, with 25% of the slot time");
}

TEST_CASE("a dry run's bytes are an estimate, unless BigQuery could not make one") {
  const auto dry_run = [](const std::string& accuracy) {
    return R"({"configuration": {"dryRun": true}, "statistics": {"query": {"totalBytesBilled": "0",
      "totalBytesProcessed": "31457281", "totalBytesProcessedAccuracy": ")" +
           accuracy + "\"}}}";
  };
  const JobTable table =
      read_text(dry_run("PRECISE") + dry_run("UPPER_BOUND") + dry_run("UNKNOWN"));
  CHECK(counts(table.billed) == Counts{31 * mib, 31 * mib, -1});
  CHECK(counts(table.slot_time) == Counts{-1, -1, -1});
  CHECK(table.outcome[0] == Outcome::dry_run);
  CHECK_SAYS(note(table, "estimated-bytes"), "bound");
}

TEST_CASE("a null figure is zero only where BigQuery's rules make it so") {
  const JobTable table = read_text(
      "job_id,statement_type,cache_hit,error_result.reason,slot_ms,billed_bytes\n"
      "cached,SELECT,TRUE,,,\n"
      "ddl,CREATE_VIEW,false,NULL,,0\n"
      "typo,SELECT,,invalidQuery,,\n"
      "stopped,SELECT,,stopped,,\n"
      "select,SELECT,false,,null,0\n");
  CHECK(table.outcome == std::vector{Outcome::cache_hit, Outcome::succeeded, Outcome::failed,
                                     Outcome::cancelled, Outcome::succeeded});
  CHECK(counts(table.slot_time) == Counts{0, 0, 0, -1, -1});
  CHECK(counts(table.billed) == Counts{0, 0, 0, -1, 0});
}

TEST_CASE("an error is read from a record, from JSON in a cell, or from a bare reason") {
  const JobTable table = read_text(
      "slot_ms,error_result\n"
      R"(1,"{""reason"":""stopped""}")"
      "\n"
      R"(1,"{""error_result"":{""reason"":""notFound""}}")"
      "\n"
      R"(1,"{""reason"":null,""message"":null}")"
      "\n"
      "1,accessDenied\n1,null\n1,{}\n");
  CHECK(table.outcome == std::vector{Outcome::cancelled, Outcome::failed, Outcome::succeeded,
                                     Outcome::failed, Outcome::succeeded, Outcome::succeeded});
}

TEST_CASE("the kind of work follows the job type, the reservation and the statement") {
  const JobTable table = read_text(
      "job_type,statement_type,reservation_id,slot_ms\n"
      "LOAD,,,1\nCOPY,,default-pipeline,1\nLOAD,,a:US.r,1\nQUERY,CREATE_MODEL,,1\n,,,1\n");
  CHECK(table.work == std::vector{Work::shared_pool, Work::shared_pool, Work::query,
                                  Work::create_model, Work::query});
  CHECK(counts(table.billed) == Counts{0, 0, 0, -1, -1});
}

TEST_CASE("a location is the job's own, else its reservation's, else empty") {
  const JobTable table = read_text(
      "slot_ms,location,reservation_id\n1,region-EU,a:US.r\n1,,example.com:a:asia-east1.r\n1,,\n");
  CHECK(table.location.values == std::vector<std::string>{"eu", "asia-east1", ""});
}

TEST_CASE("unfinished jobs are left out, and every row is accounted for") {
  const JobTable table = read_text(
      "job_id,state,slot_ms,team\na,RUNNING,1,x\nb,PENDING,,x\nc,DONE,3,x\nb,DONE,4,x\nd,DONE,5,"
      "y\n",
      asking({}, {"team=x"}));
  CHECK(counts(table.slot_time) == Counts{4, 3});
  CHECK(table.account.rows == 5);
  for (const char* id : {"unfinished", "repeated", "filtered"}) CHECK(left_out(table, id) == 1);
}

TEST_CASE("a repeat fills in what the first record lacks") {
  const JobTable table = read_text("job_id,slot_ms,billed_bytes,location\na,7,,\na,,9,EU\n");
  CHECK(counts(table.slot_time) == Counts{7});
  CHECK(counts(table.billed) == Counts{9});
  CHECK(table.location[0] == "eu");
}

TEST_CASE("one id is two jobs in two projects, and an error where the figures disagree") {
  CHECK(read_text("job_id,project_id,slot_ms\ndaily,a,5\ndaily,b,5\ndaily,a,5\n").size() == 2);
  CHECK(
      read_text(
          R"({"job_id": 9007199254740993, "slot_ms": 1} {"job_id": 9007199254740992, "slot_ms": 1})")
          .size() == 2);
  CHECK_SAYS(read_error("job_id,slot_ms\n1,500\n2,600\n1,700\n"),
             "input:4: this job has 700 slot-ms, but the job with the same id at standard input:2");
}

TEST_CASE("exactly 100 exported rows earn a note about bq's cap") {
  std::string rows = "job_id,total_slot_ms\n";
  for (int job = 0; job < 100; ++job) rows += std::to_string(job) + ",1\n";
  CHECK_SAYS(note(read_text(rows), "row-cap"), "--max_rows");
  CHECK(note(read_text(rows + "more,1\n"), "row-cap").empty());
}

TEST_CASE("optional columns stay empty unless they are asked for") {
  const char* const text = "slot_ms,query\n1,\"two\nlines\"\n2,x\n";
  CHECK(read_text(text).start.empty());
  CHECK(read_text(text).line.empty());
  JobRequest request;
  request.details = {.elapsed = false, .origins = true};
  const JobTable table = read_text(text, request);
  CHECK(table.elapsed.empty());
  CHECK(table.origin(1).text() == "standard input:4");
}

}  // namespace bqworth::test
