// Synthetic scripts: a parent job and the statements whose figures it repeats.
#include <doctest/doctest.h>

#include "job_files.hpp"

namespace bqworth::test {
namespace {

std::string rows(const char* text) {
  return std::string("job_id,parent_job_id,statement_type,slot_ms,billed_bytes,variant,table\n") +
         text;
}

std::string whole_script() {
  return rows(
      "c1,s,INSERT,10,100,,shop.orders\ns,,SCRIPT,30,300,temp,\nc2,s,SELECT,20,200,,tmp.t\n"
      "alone,,SCRIPT,5,50,cte,\n");
}

JobRequest for_a_bill(std::initializer_list<const char*> filters = {}) {
  return asking({"variant"}, filters, ScriptsAs::statements);
}

}  // namespace

TEST_CASE("a bill counts a script's statements if they are there, else the parent") {
  const JobTable table = read_text(whole_script(), for_a_bill());
  CHECK(counts(table.billed) == Counts{100, 200, 50});
  CHECK(cells(table, "variant") == "temp|temp|cte");
  CHECK(left_out(table, "script-parent") == 1);
  CHECK(table.account.notes.empty());
}

TEST_CASE("a measurement counts a script as one run, with its statements' tables") {
  const JobTable table = read_text(whole_script(), asking({"table"}));
  CHECK(counts(table.billed) == Counts{300, 50});
  CHECK(cells(table, "table") == "shop.orders,tmp.t|");
  CHECK(left_out(table, "script-statement") == 2);
}

TEST_CASE("a filter neither loses a script nor counts it twice") {
  CHECK(counts(read_text(whole_script(), for_a_bill({"variant=temp"})).billed) == Counts{100, 200});
  CHECK(counts(read_text(whole_script(), for_a_bill({"statement_type=SCRIPT"})).billed) ==
        Counts{50});
  CHECK(counts(read_text(whole_script(), for_a_bill({"table=orders"})).billed) == Counts{100});
  CHECK(counts(read_text(whole_script(), asking({}, {"table=orders"})).billed) == Counts{300});
}

TEST_CASE("statements without their parent are summed into one run") {
  const JobTable table = read_text(
      rows("a,s,SELECT,10,100,x,\nb,t,SELECT,1,,x,\nc,s,SELECT,20,200,,\nd,t,SELECT,2,5,y,\n"),
      asking({"variant"}));
  CHECK(counts(table.slot_time) == Counts{30, 3});
  CHECK(counts(table.billed) == Counts{300, -1});
  CHECK(cells(table, "variant") == "x|");
  CHECK_SAYS(note(table, "summed-scripts"), "2 scripts");
  CHECK_SAYS(note(table, "split-scripts"), "variant");
}

TEST_CASE("a script within a script counts once") {
  const std::string text =
      rows("top,,SCRIPT,3,3,,\nmid,top,SCRIPT,2,2,,\na,mid,SELECT,2,2,,\nb,top,SELECT,1,1,,\n");
  CHECK(counts(read_text(text, for_a_bill()).billed) == Counts{2, 1});
  CHECK(counts(read_text(text).billed) == Counts{3});
  CHECK_SAYS(read_error(rows("a,b,,1,1,,\nb,a,,1,1,,\n")), "chain of parents");
  CHECK(read_text(rows("a,a,SELECT,1,1,,\n")).size() == 1);
}

TEST_CASE("a bill says when some of a script's statements are missing") {
  const JobTable table =
      read_text(rows("s,,SCRIPT,9,3221225472,,\nc,s,SELECT,3,1073741824,,\n"), for_a_bill());
  CHECK_SAYS(note(table, "partial-scripts"), "2.00 GiB");
}

TEST_CASE("a running script is no run, but its finished statements are billed") {
  const char* const running = "job_id,parent_job_id,state,billed_bytes\ns,,RUNNING,\nc,s,DONE,7\n";
  CHECK(read_text(running).size() == 0);
  CHECK(counts(read_text(running, for_a_bill()).billed) == Counts{7});
  const char* const stale = "job_id,parent_job_id,state,billed_bytes\ns,,DONE,7\nc,s,RUNNING,\n";
  CHECK(counts(read_text(stale, for_a_bill()).billed) == Counts{7});
}

TEST_CASE("a script that failed part-way is still billed") {
  const JobTable table = read_text(
      "statement_type,error_reason,billed_bytes\nSCRIPT,invalidQuery,500\nSCRIPT,invalidQuery,0\n",
      for_a_bill());
  CHECK(table.outcome == std::vector{Outcome::cancelled, Outcome::failed});
  CHECK(counts(table.billed) == Counts{500, 0});
}

TEST_CASE("a script takes its reservation's bytes, place and rate from its statements") {
  const JobTable table = read_text(
      "job_id,parent_job_id,statement_type,reservation_id,billed_bytes,processed_bytes\n"
      "s,,SCRIPT,,0,52428800\nc,s,CREATE_MODEL,a:EU.r,0,52428800\n");
  CHECK(counts(table.billed) == Counts{50 * mib});
  CHECK(table.location[0] == "eu");
  CHECK(table.work[0] == Work::create_model);
}

TEST_CASE("statements that name no parent are known by their ids") {
  const std::string text =
      rows("s,,SCRIPT,3,3,,\nscript_job_ab_0,,SELECT,1,1,,\nscript_job_ab_1,,SELECT,2,2,,\n");
  CHECK(counts(read_text(text).billed) == Counts{3});
  const JobTable table = read_text(text, for_a_bill());
  CHECK(counts(table.billed) == Counts{1, 2});
  CHECK_SAYS(note(table, "unlinked-statements"), "2 script statements");
}

}  // namespace bqworth::test
