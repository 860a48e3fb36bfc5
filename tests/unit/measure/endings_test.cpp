// Whatever ends `measure`, it first cancels what it started and then tears down.
#include <fmt/core.h>

#include <cstdlib>

#include "unit/measure/bench.hpp"

namespace bqworth::test {
namespace {

// After the set-up and a run of a and of b comes a loop that would bill 12.5 TiB.
void add_loop(Bench& bench) {
  bench.write_suite(
      "repetitions = 1\nsetup = 'CREATE TABLE f AS SELECT 1'\nteardown = ['DROP TABLE f', 'DROP "
      "TABLE g']",
      variant_toml("s", "LOOP SELECT x FROM shop.s; END LOOP"));
  bench.bigquery.queries["shop.s"].statements.assign(100, eighth_tib);
  bench.bigquery.queries["shop.s"].polls = 100;
}

// Once the job `from` exists, gives `reply` to every call of that method.
void break_calls(Bench& bench, const std::string& method, const std::string& from,
                 const WireReply& reply) {
  bench.bigquery.hook = [=, &bench](const ApiCall& call, const std::string&, const auto& serve) {
    return call.method == method && contains(bench.bigquery.order(), from) ? reply : serve();
  };
}

// Runs the real program from a shell, in which it is `measure`. Returns what the shell prints.
std::string in_shell(const Bench& bench, std::string_view commands) {
  std::string command = fmt::format("/usr/bin/env --default-signal '{}'", BQWORTH_PROGRAM);
  for (const std::string& word : bench.command({"--budget", "100"}))
    command += fmt::format(" '{}'", word);
  const std::string script =
      bench.folder.write("script", fmt::format("measure() {{ {}; }}\n{}\n", command, commands));
  REQUIRE(std::system(fmt::format("/bin/bash '{0}' > '{0}.out' 2>&1", script).c_str()) == 0);
  return content_of(script + ".out");
}

}  // namespace

TEST_CASE("a loop whose statements cannot be listed is cancelled at once, recorded and torn down") {
  for (const WireReply& reply :
       {FakeBigQuery::refusal(503, "backendError"), FakeBigQuery::refusal(403, "accessDenied"),
        FakeBigQuery::refusal(400, "invalid"), FakeBigQuery::refusal(404, "notFound")}) {
    INFO(reply.status);
    Bench bench;
    add_loop(bench);
    break_calls(bench, "list", "s1", reply);
    const Measured measured = bench.with_budget("12.5");
    CHECK(measured.code == 3);
    CHECK(measured.report["status"].text() == "service");
    CHECK(bench.bigquery.job("s1").cancelled);
    CHECK(bench.bigquery.order() == "setup a1 b1 s1 teardown teardown");
    CHECK(measured.report["spent"].number() == near(3 * eighth_tib_cost));
    CHECK(measured.report.note("job-may-be-running").empty());
  }
}

TEST_CASE("when no job can be polled, it cancels and tears down all the same") {
  Bench bench;
  add_loop(bench);
  break_calls(bench, "get", "s1", FakeBigQuery::refusal(503, "backendError"));
  const Json report = bench.with_budget("12.5").report;
  CHECK(bench.bigquery.job("s1").cancelled);
  CHECK(bench.bigquery.order() == "setup a1 b1 s1 teardown teardown");
  CHECK_CONTAINS(report.note("job-may-be-running"), bench.bigquery.job("s1").id);
  CHECK(report["spent"].number() == near(12.5));
  CHECK(report["jobs.recorded"].number() == 4);

  bench.bigquery.hook = nullptr;
  const Json resumed = bench.with_budget("2.35").report;
  CHECK(resumed["jobs.recovered"].number() == 3);
  CHECK(resumed["spent"].number() == near(3 * eighth_tib_cost));
}

TEST_CASE("a tear-down that followed a job which never arrived is found by a resume") {
  Bench bench;
  bench.add_fixture();
  bench.bigquery.hook = [lost = 0](const ApiCall& call, const std::string& job,
                                   const auto& serve) mutable {
    const bool fails = job == "b1" || (call.method == "get" && lost > 0 && job != "teardown");
    lost += fails ? 1 : 0;
    return fails ? FakeBigQuery::refusal(503, "backendError") : serve();
  };
  CHECK(bench.with_budget("100").code == 3);
  CHECK(bench.bigquery.order() == "setup a1 teardown");
  bench.bigquery.hook = nullptr;
  CHECK(bench.with_budget("100").report["spent"].number() == near(6 * eighth_tib_cost));
  CHECK(bench.bigquery.order() == "setup a1 teardown setup b1 b2 a2 teardown");
}

TEST_CASE("a cancellation that is refused is asked for again") {
  Bench bench;
  add_loop(bench);
  bench.bigquery.hook = [refusals = 1](const ApiCall& call, const std::string&,
                                       const auto& serve) mutable {
    return call.method == "cancel" && refusals-- > 0 ? FakeBigQuery::refusal(404, "notFound")
                                                     : serve();
  };
  bench.with_budget("12.5");
  CHECK(bench.bigquery.job("s1").cancelled);
  CHECK(bench.bigquery.bytes_billed() <= 16 * eighth_tib);
}

TEST_CASE("a very deep reply is refused, after the job is cancelled and the fixtures are gone") {
  const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
  const WireReply reply{200, R"({"status": )" + deep + R"(, "kind": "\"]"})", "", {}};
  Bench bench;
  add_loop(bench);
  break_calls(bench, "insert", "", reply);
  CHECK_CONTAINS(refusal(bench.command({})), "nests over 200 levels deep");
  break_calls(bench, "list", "s1", reply);
  CHECK_CONTAINS(refusal(bench.command({"--budget", "12.5"})), "nests over 200 levels deep");
  CHECK(bench.bigquery.job("s1").cancelled);
  CHECK(bench.bigquery.order() == "setup a1 b1 s1 teardown teardown");
}

TEST_CASE("a very deep suite is refused") {
  const Bench bench;
  bench.write_suite("setup = " + std::string(200'000, '['));
  CHECK_CONTAINS(refusal(bench.command({})), "suite.toml:2: this nests over 32 levels");
}

TEST_CASE("a very deep line of a results file is refused, and the file is kept") {
  const Bench bench;
  bench.with_budget("1");
  const std::string whole = content_of(bench.results);
  const std::string deep =
      R"({"a": )" + std::string(200'000, '[') + std::string(200'000, ']') + R"(, "b": 1})";
  for (const std::string& text : {deep + "\n", whole + deep + "\n", whole + deep}) {
    bench.folder.write("runs.jsonl", text);
    CHECK_CONTAINS(refusal(bench.command({"--budget", "9"})), "this line nests over 200 levels");
    CHECK_CONTAINS(refusal({"compare", bench.results}), "nested over");
    CHECK(content_of(bench.results) == text);
  }
}

TEST_CASE(
    "when the results file is full it stops and tears down, and a resume pays nothing twice") {
  Bench bench;
  bench.add_fixture();
  // Two blocks of 1,024 bytes end inside the line of a1. The pipe keeps the limit off the messages.
  const std::string printed = in_shell(
      bench, "(ulimit -f 2; measure; echo exit $?) 2>&1 | while read -r line; do echo $line; done");
  CHECK_CONTAINS(printed, "runs.jsonl: cannot be written: File too large");
  CHECK(printed.ends_with("exit 2\n"));
  CHECK(bench.bigquery.order() == "setup a1 teardown");
  CHECK(bench.with_budget("100").report["spent"].number() == near(6 * eighth_tib_cost));
  CHECK(bench.bigquery.order() == "setup a1 teardown setup b1 b2 a2 teardown");
}

TEST_CASE("a closed pipe leaves no job unrecorded and no fixture behind") {
  Bench bench;
  bench.add_fixture();
  in_shell(bench, "measure 2>&1 | true");
  CHECK(bench.bigquery.order() == "setup a1 b1 b2 a2 teardown");
  CHECK(bench.records().size() == 7);
}

TEST_CASE("a report that would replace the suite's SQL is refused before anything runs") {
  Bench bench;
  const std::string sql = bench.folder.write("query.txt", "SELECT 1");
  bench.write_suite("", "[[comparison.variant]]\nname = 'f'\nfile = 'query.txt'");
  for (const std::string& path : {sql, bench.suite})
    refusal(bench.command({"--budget", "9", "--format", "text", "--output", path}));
  CHECK(bench.bigquery.calls.empty());
}

}  // namespace bqworth::test
