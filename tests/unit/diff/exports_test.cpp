// The gate on exports of jobs, all synthetic. A TiB costs $6.25 on demand.
#include <fmt/core.h>

#include "support/memory_folder.hpp"
#include "unit/diff/dbt_runs.hpp"

namespace bqworth::test {
namespace {

std::string statements_csv(const std::string& rows) {
  return "node_id,dbt_invocation_id,statement_type,billed_tib,error_reason\n" + rows;
}

std::string rest_query(double bytes, const std::string& accuracy = "") {
  return fmt::format(
      R"({{"jobReference": {{"projectId": "p"}}, "configuration": {{"dryRun": {0}, "labels": {{"name": "q"}}}},
           "statistics": {{"query": {{"totalBytesProcessed": "{1:.0f}", "totalBytesProcessedAccuracy": "{2}"}}}}}})",
      !accuracy.empty(), bytes, accuracy);
}

// Jobs of one query, every so many hours from noon on Monday 2026-03-02.
std::string regular_jobs(const char* name, int every_hours, int days, double billed_tib) {
  std::string rows;
  for (int hour = 0; hour < days * 24; hour += every_hours) {
    const double start = 1772452800e3 + hour * 3.6e6;
    rows += fmt::format("{},{:.0f},{:.0f},{}\n", name, start + 1, start + 1500, billed_tib);
  }
  return rows;
}

std::string history_csv(const std::string& rows) {
  return "name,start_ms,end_ms,billed_tib\n" + rows;
}

}  // namespace

TEST_CASE("a node's jobs in one invocation add up, and its invocations are its runs") {
  const std::string before = statements_csv("a,1,MERGE,1,\n");
  const Gated summed = gated(
      before, statements_csv("a,2,CREATE_TABLE_AS_SELECT,5,\na,2,MERGE,1,\na,2,DROP_TABLE,0,\n"));
  CHECK(summed.code == 1);
  CHECK(summed.change() == near(5 * 6.25));

  const Gated two = gated(
      before,
      statements_csv("a,2,CREATE_TABLE_AS_SELECT,2,\na,3,MERGE,1,\na,2,MERGE,1,\na,3,MERGE,4,\n"));
  CHECK(two.change() == near((4 - 1) * 6.25));
  CHECK(two.json["items.0.after.runs"].number() == 2);

  // The first invocation built the table in full.
  CHECK(gated(before, statements_csv("a,2,CREATE_TABLE_AS_SELECT,90,\na,3,MERGE,1,\n")).change() ==
        0);
  // A hook does not make a table incremental.
  CHECK(gated(statements_csv("a,1,CREATE_TABLE_AS_SELECT,1,\n"),
              statements_csv("a,2,CREATE_TABLE_AS_SELECT,1,\na,2,INSERT,0.5,\n"))
            .change() == near(3.125));
}

TEST_CASE("a node and its invocation may be columns on one side and labels on the other") {
  const std::string labels = R"("labels": {"node_id": "a", "dbt_invocation_id": "2"})";
  CHECK(gated(statements_csv("a,1,MERGE,1,\nb,1,MERGE,9,\n"),
              fmt::format("{{\"billed_tib\": 1, {0}}}\n{{\"billed_tib\": 2, {0}}}\n", labels))
            .change() == near(12.5));
}

TEST_CASE("a build that broke off is no run, and a statement that was tried again counts once") {
  const std::string whole = "a,1,CREATE_TABLE_AS_SELECT,1,\na,1,MERGE,2,\n";
  for (const char* half : {"a,2,CREATE_TABLE_AS_SELECT,1,\na,2,MERGE,0,backendError\n",
                           "a,2,MERGE,1,\na,2,,0,invalidQuery\n", "a,1,MERGE,0,backendError\n"}) {
    const Gated gate = gated(statements_csv(whole), statements_csv(half + whole));
    CHECK(gate.change() == 0);
    CHECK(gate.json["items.0.after.runs"].number() == 1);
  }
  CHECK(gated(statements_csv(whole),
              statements_csv("a,2,CREATE_TABLE_AS_SELECT,1,\na,2,MERGE,0,invalid\n"))
            .code == 3);
}

TEST_CASE("different statements under one name are not averaged") {
  const Gated gate = gated(statements_csv("a,,MERGE,1,\n"),
                           statements_csv("a,,CREATE_TABLE_AS_SELECT,1,\na,,MERGE,1,\n"));
  CHECK(gate.code == 3);
  CHECK(gate.json["change.on-demand.value"].is_null());
  CHECK_CONTAINS(gate.message(), "dbt_invocation_id");
}

TEST_CASE("a dry run's bound fails or passes a gate only where the true figure would") {
  const auto code = [](const std::string& before, const std::string& after) {
    return gated(before, after).code;
  };
  CHECK(code(rest_query(tib), rest_query(5 * tib, "PRECISE")) == 1);
  CHECK(code(rest_query(tib), rest_query(5 * tib, "UPPER_BOUND")) == 3);
  CHECK(code(rest_query(tib), rest_query(tib, "UPPER_BOUND")) == 0);
  CHECK(code(rest_query(tib), rest_query(5 * tib, "LOWER_BOUND")) == 1);
  CHECK(code(rest_query(tib), rest_query(tib, "LOWER_BOUND")) == 3);
  CHECK(code(rest_query(tib, "UPPER_BOUND"), rest_query(5 * tib)) == 1);
  CHECK(code(rest_query(5 * tib, "UPPER_BOUND"), rest_query(tib)) == 3);
  CHECK(code(rest_query(tib, "LOWER_BOUND"), rest_query(tib)) == 0);
  CHECK(code(rest_query(tib, "UPPER_BOUND"), rest_query(5 * tib, "UPPER_BOUND")) == 3);
}

TEST_CASE("an edited query is compared with the one whose hash is gone") {
  const auto queries = [](const std::string& rows) {
    return "query_hash,billed_tib,referenced_tables\nsame," + rows;
  };
  const std::string before = queries("1,p.d.a\nold,2,p.d.b\nonce,50,p.d.c\n");
  const Gated harmless = gated(before, queries("1,p.d.a\nnew,1.5,p.d.b\n"));
  CHECK(harmless.code == 0);
  CHECK(harmless.change() == near(-3.125));
  const Gated dearer = gated(before, queries("1,p.d.a\nnew,40,p.d.b\n"));
  CHECK(dearer.code == 1);
  CHECK(dearer.change() == near(38 * 6.25));
  // Without tables, the nearest in size is taken.
  CHECK(gated(queries("1,\nold,2,\nonce,50,\n"), queries("1,\nnew,4,\n")).change() == near(12.5));
  // A guess hides no rise elsewhere, and a second new query is new.
  CHECK(gated(queries("1,\nonce,50,\n"), queries("3,\nnew,1,\n")).code == 3);
  CHECK(gated(queries("1,\nold,2,\n"), queries("1,\nnew,2,\nmore,1,\n")).code == 1);
  CHECK(gated(queries("1,\nold,2,p.d.b\n"), queries("1,\nnew,2,p.d.z\n")).code == 3);
}

TEST_CASE("what a BEFORE in doubt lacks fails no gate, and a filter need match only one side") {
  std::string cut = "job_id,name,billed_tib\n";
  for (int i = 0; i < 100; ++i) cut += fmt::format("j{},a,1\n", i);
  const auto after = [](const char* rows) { return std::string("name,billed_tib\n") + rows; };
  CHECK(gated(cut, after("a,1\nb,2\n")).code == 3);
  CHECK(gated(cut, after("a,1\n")).code == 3);
  CHECK(gated(cut, after("a,2\n")).code == 1);
  const Words both{"--where", "name=a", "--where", "name=b"};
  CHECK(gated(after("a,1\nb,2\n"), after("a,1\n"), both).code == 0);
  CHECK(gated(after("a,1\nc,2\n"), after("a,1\n"), both).code == 3);
}

TEST_CASE("a measured volume counts how often each item ran on each side") {
  const std::string before =
      history_csv(regular_jobs("a", 1, 14, 1) + regular_jobs("gone", 24, 14, 2));
  const std::string after =
      history_csv(regular_jobs("a", 6, 7, 1.5) + regular_jobs("new", 24, 7, 1));
  CHECK_CONTAINS(
      gated(before, after).json.note("run-counts"),
      "336 runs before and 28 runs after. If the sides are two histories, give --volume measured");
  const Words measured{"--volume", "measured"};
  const Gated gate = gated(before, after, measured);
  CHECK(gate.code == 0);
  // 24 + 2 TiB a day became 6 + 1.
  CHECK(gate.json["change_per_month.on-demand.value"].number() ==
        near(-19 * 6.25 * 730 / 24, 0.005));
  CHECK(gate.json["relative_change.on-demand.value"].number() == near(-19.0 / 26, 0.005));
  CHECK(gate.json["items"].named("a")["runs_per_month_before"].number() == near(730, 0.005));
  CHECK(gate.json.note("run-counts") == "");
  CHECK(gated(after, before, measured).code == 1);
  CHECK(gated(before, before).json.note("run-counts") == "");
}

TEST_CASE("a measured volume needs times, and a week of them for a gate") {
  const std::string week = history_csv(regular_jobs("a", 1, 7, 1));
  for (const double billed : {0.5, 2.0})
    CHECK(
        gated(week, history_csv(regular_jobs("a", 1, 3, billed)), {"--volume", "measured"}).code ==
        3);
  CHECK_CONTAINS(diffed({{"a"}}, {{"a"}}, {"--volume", "measured"}).err,
                 "no volume can be measured in BEFORE");
}

TEST_CASE("a diff shows SQL only with --by sql") {
  const MemoryFolder files;
  const std::string header = "query,query_hash,billed_tib\n";
  const std::string before = files.write("a.csv", header + "SELECT secret,h1,1\n");
  const std::string after = files.write("b.csv", header + "SELECT secret + 1,h2,2\n");
  for (const char* format : {"text", "markdown", "html", "json", "csv", "junit"}) {
    const auto shows_sql = [&](const char* key) {
      const Printed printed =
          run_program({"diff", before, after, "--by", key, "--details", "--format", format,
                       "--scenario", "on-demand", "--fail-above", "10%"});
      CHECK(printed.code == 1);
      return contains(printed.out + printed.err, "secret");
    };
    CHECK(!shows_sql("query"));
    if (std::string(format) != "junit") CHECK(shows_sql("sql"));
  }
}

TEST_CASE("a job that is on both sides is no evidence of the change") {
  const auto jobs = [](const char* rows) { return std::string("job_id,name,billed_tib\n") + rows; };
  const std::string before = jobs("1,a,1\n2,b,1\n");
  CHECK(gated(before, before).code == 0);
  // The untouched items still count in the cost that the rise is a share of.
  CHECK(gated(before, before + "3,c,0.1\n").code == 0);
  const Gated with_copy = gated(before, before + "3,a,3\n4,b,1\n");
  CHECK(with_copy.code == 1);
  CHECK(with_copy.change() == near(12.5));
  CHECK(gated(before, jobs("1,a,3\n2,b,1.5\n")).change() == near(2.5 * 6.25));

  // Nodes without a job do not hide that a file was given twice.
  const std::string run =
      run_results({{"a", 0, 0, "", "success", "",
                    R"("timing": [], "adapter_response": {"job_id": "j", "bytes_billed": 5})"},
                   {"b", 0, 0, "", "reused"}});
  CHECK(gated(run, run).code == 3);
  CHECK_CONTAINS(gated(run, run).message(), "the same run");
}

TEST_CASE("a model that is still running, or broke off at a large cost, passes no gate") {
  const auto jobs = [](const std::string& rows) {
    return "node_id,dbt_invocation_id,statement_type,state,error_reason,billed_tib\na,1,MERGE,DONE,"
           ",1\n" +
           rows;
  };
  const std::string before = jobs("b,1,MERGE,DONE,,1\n");
  const Gated running =
      gated(before, "job_id,node_id,state,billed_tib\nj,a,DONE,1\nk,b,RUNNING,\n");
  CHECK(running.code == 3);
  CHECK_CONTAINS(running.message(), "had not finished");
  for (const char* rows :
       {"b,2,MERGE,DONE,stopped,5\n", "b,2,MERGE,DONE,bytesBilledLimitExceeded,\n",
        "b,2,CREATE_TABLE_AS_SELECT,DONE,,5\nb,2,MERGE,DONE,invalidQuery,\n"})
    CHECK(gated(before, jobs(rows)).code == 3);
  CHECK(gated(before, jobs("b,2,MERGE,DONE,invalidQuery,\n")).code == 0);
  const DbtNode refused{
      "b",
      0,
      0,
      "",
      "error",
      "",
      R"("adapter_response": {}, "message": "Query exceeded limit for bytes billed: 1000.")"};
  CHECK(gate_code({{"a"}, {"b"}}, {{"a"}, refused}) == 3);
}

}  // namespace bqworth::test
