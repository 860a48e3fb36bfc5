// The gate on exports of jobs, all synthetic. A TiB costs $6.25 on demand.
#include <fmt/core.h>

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

}  // namespace bqworth::test
