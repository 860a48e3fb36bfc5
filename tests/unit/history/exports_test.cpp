// The export queries, and synthetic files in the shape that each of them gives.
#include <fmt/core.h>

#include "support/memory_folder.hpp"
#include "unit/history/histories.hpp"

namespace bqworth::test {
namespace {

constexpr std::string_view summary_header =
    "job_id,job_count,project_id,location,job_type,reservation_id,statement_type,edition,cache_hit,"
    "error_reason,start_ms,end_ms,total_slot_ms,total_bytes_billed,total_bytes_processed,"
    "referenced_table_count,period_start,period_slot_ms\n";
constexpr std::string_view summary_totals =
    "t1,40,a,us,QUERY,,SELECT,,false,,1767600000000,1767600001000,100000,1099511627776,9,40,,\n"
    "t2,2,b,us,QUERY,,SELECT,,false,stopped,1767600030000,1767600031000,200000,1099511627776,9,2,,"
    "\n"
    "t3,5,b,us,QUERY,,SELECT,,true,,1767600030000,1767600031000,,0,0,5,,\n"
    "t4,3,b,us,LOAD,default-pipeline,,,,,1767600030000,1767600031000,900000,,,3,,\n";
constexpr std::string_view summary_seconds =
    "s1,0,a,us,QUERY,,,,,,,,,,,,1767600000000,100000\n"
    "s2,0,b,us,QUERY,,,,,,,,,,,,1767600030000,200000\n"
    "s3,0,b,us,LOAD,default-pipeline,,,,,,,,,,,1767600030000,900000\n";

// A job of four seconds whose work is nearly all in one, and the script that ran it.
constexpr std::string_view timeline_rows =
    "job_id,parent_job_id,statement_type,state,period_start,period_slot_ms,start_ms,end_ms,"
    "total_bytes_billed\n"
    "q,s,SELECT,RUNNING,1767600000000,0,1767600000000,1767600004000,1099511627776\n"
    "q,s,SELECT,RUNNING,1767600001000,390000,1767600000000,1767600004000,1099511627776\n"
    "q,s,SELECT,DONE,1767600003000,10000,1767600000000,1767600004000,1099511627776\n"
    "s,,SCRIPT,DONE,1767600001000,400000,1767600000000,1767600004000,1099511627776\n";

std::string whole_summary() {
  return fmt::format("{}{}{}", summary_header, summary_totals, summary_seconds);
}

}  // namespace

TEST_CASE("a summary is billed by the same rules as its jobs, and once if it is given twice") {
  const MemoryFolder files;
  const Json bill = ask({"bill", files.write("a.csv", whole_summary()),
                         files.write("b.csv", whole_summary()), "--by", "project_id"});
  CHECK(bill["input.jobs"].number() == 50);
  CHECK(bill["totals.slot_ms"].number() == 1'200'000);
  CHECK(bill["scenarios"].named("on-demand")["cost"].number() == near(2 * 6.25));
  CHECK(bill["scenarios"].named("enterprise")["charged_slot_seconds"].number() == 3000 + 12000);
  CHECK(bill["groups"].named("b")["cost.enterprise"].number() == near(12000 * 0.06 / 3600));
}

TEST_CASE("a summary does not price what its seconds cannot tell") {
  const Json cut = ask({"bill", "-"}, fmt::format("{}{}", summary_header, summary_totals));
  CHECK(cut["scenarios"].named("enterprise")["cost"].is_null());
  const Json groups = ask({"bill", "-", "--by", "statement_type"}, whole_summary())["groups"];
  CHECK(groups.named("SELECT")["cost.enterprise"].is_null());
  CHECK_CONTAINS(refusal({"plan", "-", "--split-by", "statement_type"}, whole_summary()),
                 "by this key");
  const MemoryFolder files;
  CHECK_CONTAINS(refusal({"bill", "-", files.write("jobs", history_of({{}}))}, whole_summary()),
                 "would count twice");
}

TEST_CASE("a timeline's bytes count once a job, and its own seconds are replayed") {
  const MemoryFolder files;
  const Json bill =
      ask({"bill", "-", files.write("again.csv", timeline_rows)}, std::string(timeline_rows));
  CHECK(bill["input.jobs"].number() == 1);
  CHECK(bill["totals.billed_bytes"].number() == tib);
  CHECK(bill["totals.slot_ms"].number() == 400'000);
  CHECK(bill["scenarios"].named("enterprise")["charged_slot_seconds"].number() == 400 * 60);
  CHECK(bill.note("even-spread").empty());
}

TEST_CASE("jobs lend their labels to a timeline, and slot time that it lacks is spread evenly") {
  const MemoryFolder files;
  const std::string jobs = files.write("jobs.csv", "job_id,team,total_slot_ms\nq,red,480000\n");
  const Json bill = ask({"bill", "-", jobs, "--by", "team"}, std::string(timeline_rows));
  CHECK(bill["scenarios"].named("enterprise")["charged_slot_seconds"].number() == 50 + 450 * 60);
  CHECK(bill["groups.0.name"].text() == "red");
}

TEST_CASE("a timeline without job ids is refused") {
  CHECK_CONTAINS(refusal({"bill", "-"}, "period_start,period_slot_ms\n1767600000000,5\n"),
                 "job_id");
}

TEST_CASE("an export lifts bq's row cap, and holds query text only if asked") {
  const std::string command =
      run_program({"sql", "jobs", "--region", "EU", "--days", "7", "--project", "acme"}).out;
  CHECK_CONTAINS(command, "--max_rows=2000000000");
  CHECK_CONTAINS(command, "'eu' AS location");
  CHECK_CONTAINS(command, "`acme`.`region-eu`.INFORMATION_SCHEMA.JOBS AS j");
  CHECK_CONTAINS(command, "INTERVAL 7 DAY");
  CHECK(!contains(command, " query,"));
  CHECK_CONTAINS(run_program({"sql", "jobs", "--query-text"}).out, " query,");
  CHECK_CONTAINS(run_program({"sql", "--summary", "--scope", "organisation"}).out,
                 "JOBS_TIMELINE_BY_ORGANIZATION");
  CHECK(run_program({"sql", "storage", "--bare"}).out.starts_with("SELECT"));
}

TEST_CASE("text that could change the query or the command is refused") {
  CHECK_CONTAINS(refusal({"sql", "jobs", "--region", "us`; --"}), "is not such a name");
  CHECK_CONTAINS(refusal({"sql", "jobs", "--project", "a $(b)"}), "is not such a name");
  CHECK_CONTAINS(refusal({"sql", "--summary", "--by", "label:a'b"}), "is not such a name");
  CHECK_CONTAINS(refusal({"sql", "--summary", "--by", "a,b"}), "cannot be added");
  CHECK_CONTAINS(refusal({"sql", "jobs", "--scope", "organisation", "--query-text"}),
                 "no query text");
}

}  // namespace bqworth::test
