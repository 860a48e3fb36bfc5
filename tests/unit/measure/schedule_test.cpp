// What `measure` submits, in which order, and what it records.
#include <filesystem>
#include <utility>

#include "unit/measure/bench.hpp"

namespace bqworth::test {

TEST_CASE("variants run in turn, comparison by comparison, and each pass starts one further on") {
  Bench bench;
  bench.write_suite("repetitions = 4", variant_toml("x") + "[[comparison]]\nname = 'd'\n" +
                                           variant_toml("y") + variant_toml("z"));
  CHECK(bench.with_budget("100").code == 0);
  CHECK(bench.bigquery.order() == "a1 b1 x1 y1 z1 b2 x2 a2 z2 y2 x3 a3 b3 y3 z3 a4 b4 x4 z4 y4");
}

TEST_CASE("the set-up runs first and the tear-down last, and neither is a measurement") {
  Bench bench;
  bench.add_fixture();
  const Measured measured = bench.with_budget("100");
  CHECK(bench.bigquery.order() == "setup a1 b1 b2 a2 teardown");
  CHECK(measured.report["status"].text() == "complete");
  CHECK(measured.report["spent"].number() == near(5 * eighth_tib_cost));
  CHECK(ask({"compare", bench.results})["input.jobs"].number() == 4);
  // The set-up read that table too.
  CHECK(ask({"compare", bench.results, "--by", "table"})["input.jobs"].number() == 4);
}

TEST_CASE("every job is uncached GoogleSQL, with a byte cap and a time limit") {
  Bench bench;
  bench.add_fixture();
  bench.with_budget("100", {"--project", "example.com:other", "--location", "EU"});
  REQUIRE(bench.bigquery.jobs.size() == 7);
  for (const FakeJob& job : bench.bigquery.jobs) {
    const Json request(job.request);
    CHECK_FALSE(request["configuration.query.useQueryCache"].flag());
    CHECK_FALSE(request["configuration.query.useLegacySql"].flag());
    CHECK(request["jobReference.projectId"].text() == "example.com:other");
    CHECK(request["jobReference.location"].text() == "EU");
    CHECK(job.cap > 0);
    CHECK(job.timeout_ms == 600'000);
  }
}

TEST_CASE("any name and any SQL stay text, and different names get different valid labels") {
  Bench bench;
  const std::string sql = "SELECT \"\\\"}, \t é\" -- \\u0000 $(x) %s {}\nFROM t";
  const std::string longer(70, 'n');
  bench.write_suite("repetitions = 1", variant_toml("Ünï \"x\" {}", sql) + variant_toml("a b") +
                                           variant_toml("A_B") + variant_toml(longer + "1") +
                                           variant_toml(longer + "2"));
  bench.with_budget("100");
  std::map<std::string, std::string> sql_by_label;
  for (const FakeJob& job : bench.bigquery.jobs) sql_by_label[job.name()] = job.sql;
  CHECK(sql_by_label.size() == 8);
  CHECK(bench.bigquery.jobs.at(3).sql == sql);
  CHECK(bench.bigquery.job("a1").labels.at("comparison") == "c");
  CHECK(bench.runs_of("Ünï \"x\" {}") == 1);
}

TEST_CASE("without a budget nothing billable is submitted and no file is made") {
  Bench bench;
  bench.bigquery.queries["shop.b"].dry_bytes = 1000;  // billed as 10 MiB
  const Measured measured = bench.measure({"--check-results"});
  CHECK(measured.code == 0);
  CHECK(bench.bigquery.jobs.empty());
  CHECK(bench.bigquery.calls == std::map<std::string, int>{{"dry", 4}});
  CHECK_FALSE(std::filesystem::exists(bench.results));
  CHECK(measured.report["status"].text() == "dry-run");
  // Two runs and a check of each.
  CHECK(measured.report["to_do.cost"].number() ==
        near(3 * (eighth_tib_cost + 6.25 * 10 / 1048576)));
  CHECK_CONTAINS(
      run_program(bench.command({"--location", "europe-west1", "--repetitions", "8"})).out,
      "The suite would cost $7.50 on demand. Nothing was spent.");
}

TEST_CASE("a dry run says that scripts and missing fixtures leave the cost unknown") {
  Bench bench;
  bench.add_fixture();
  bench.bigquery.queries["shop.a"].statements = {eighth_tib, eighth_tib};
  bench.bigquery.queries["shop.a"].dry_bytes = 0;
  const Json report = bench.measure({}).report;
  CHECK(bench.bigquery.jobs.empty());
  CHECK(report["to_do.cost"].is_null());
  CHECK(report["to_do.known_cost"].number() == near(eighth_tib_cost));
  CHECK(report["to_do.unknown_jobs"].number() == 4);
  CHECK_CONTAINS(report.note("script-dry-run"), "c / a");
  CHECK_CONTAINS(report.note("dry-run-failed"), "c / b");
  CHECK_CONTAINS(run_program(bench.command({})).out, "would cost at least $0.781");
}

TEST_CASE("SQL that is sure to fail is refused with its line before anything is spent") {
  Bench bench;
  bench.bigquery.queries["shop.b"].needs_fixture = true;
  CHECK_CONTAINS(refusal(bench.command({"--budget", "9"})),
                 "suite.toml:10: BigQuery refused the dry run: Not found: Table f (notFound)");
  bench.add_fixture();
  bench.bigquery.queries["shop.a"].dry_error = "invalidQuery: Syntax error: at [1:8]";
  CHECK_CONTAINS(refusal(bench.command({"--budget", "9"})), "suite.toml:9: ");
  CHECK(bench.bigquery.jobs.empty());
}

TEST_CASE("a script is one record, with the statements of all pages and their plans") {
  Bench bench;
  bench.bigquery.edition = "ENTERPRISE";
  FakeQuery& script = bench.bigquery.queries["shop.a"];
  script.statements = {1 << 24, 2 << 24, 3 << 24, 4 << 24, 5 << 24};
  script.slot_ms = {50'000};
  bench.with_budget("100");
  const Json record = bench.records().at(1);
  CHECK(record["statement_type"].text() == "SCRIPT");
  CHECK(record["reservation_id"].text() == "admin:US.main");
  REQUIRE(record["children"].size() == 5);
  CHECK(record["children.0.billed_bytes"].number() == 1 << 24);
  CHECK(record["children.4.billed_bytes"].number() == 5 << 24);

  const Json variant = ask({"compare", bench.results})["comparisons.0.variants.0"];
  CHECK(variant["runs"].number() == 2);
  CHECK(variant["billed_bytes.value"].number() == 15 << 24);
  CHECK(variant["slot_ms.value"].number() == 50'000);
  CHECK(variant["plan.stages"].size() == 5);
  CHECK(variant["plan.records_read"].number() == 5 * 5000);
}

TEST_CASE("a comparison with a failed run is left, and the others go on") {
  Bench bench;
  bench.write_suite("repetitions = 2", "[[comparison]]\nname = 'd'\n" + variant_toml("y"));
  bench.bigquery.queries["shop.a"].errors = {"resourcesExceeded"};
  const Measured measured = bench.with_budget("100");
  CHECK(measured.code == 3);
  CHECK(measured.report["status"].text() == "failed");
  CHECK_CONTAINS(measured.report["items"].named("a")["error"].text(), "resourcesExceeded");
  CHECK(bench.bigquery.order() == "a1 y1 y2");
  CHECK(bench.with_budget("100").code == 0);
  CHECK(bench.bigquery.order() == "a1 y1 y2 a1 b1 b2 a2");
  CHECK(bench.runs_of("a") == 2);
}

TEST_CASE("a failed set-up runs no variant, and is torn down") {
  Bench bench;
  bench.add_fixture();
  bench.bigquery.queries["shop.source"].errors = {"accessDenied"};
  CHECK(bench.with_budget("100").code == 3);
  CHECK(bench.bigquery.order() == "setup teardown");
}

TEST_CASE("checked variants pass on the same rows, and fail on another count or fingerprint") {
  Bench bench;
  bench.write_suite("repetitions = 2", variant_toml("rebuild", "CREATE TABLE w AS SELECT 1") +
                                           variant_toml("other") + "check = false\n");
  const char* says = "return the same rows";
  int code = 1;
  SUBCASE("same") { code = 0; }
  SUBCASE("count") {
    bench.bigquery.queries["shop.b"].row_count = "11";
    says = "b has a row count of 11 and a of 10";
  }
  SUBCASE("fingerprint, in a digit that a double would lose") {
    bench.bigquery.queries["shop.b"].fingerprint = "-123456789012345678901235";
    says = "as many rows as a, but other ones";
  }
  for (int invocation = 0; invocation < 2; ++invocation) {
    const Printed printed = run_program(bench.command({"--budget", "100", "--check-results"}));
    CHECK(printed.code == code);
    CHECK_CONTAINS(unwrapped(printed.out), says);
    CHECK_CONTAINS(unwrapped(printed.out), "rows are not checked: c / rebuild");
    CHECK(bench.bigquery.order() == "a1 b1 rebuild1 other1 check check b2 rebuild2 other2 a2");
  }
  CHECK(bench.runs_of("a") == 2);
}

TEST_CASE("a check that the budget does not reach is no pass") {
  const Bench bench;
  const Printed printed = run_program(bench.command({"--budget", "2.5", "--check-results"}));
  CHECK(printed.code == 3);
  CHECK_CONTAINS(unwrapped(printed.out), "the rows of b are not checked yet");
}

TEST_CASE("diff matches the variants of two results files") {
  Bench bench;
  bench.write_suite("repetitions = 2", "[[comparison]]\nname = 'd'\n" + variant_toml("a"));
  bench.with_budget("100");
  const std::string before = std::exchange(bench.results, bench.folder.path("after.jsonl"));
  bench.bigquery.queries["shop.b"].billed = 3 * eighth_tib;
  bench.with_budget("100");
  const Json changed = ask({"diff", before, bench.results, "--scenario", "on-demand"});
  CHECK(changed["items"].size() == 3);
  CHECK(changed["change.on-demand.value"].number() == near(2 * eighth_tib_cost));
}

TEST_CASE("a run that stopped short is reported in every format") {
  const Bench bench;
  Words words = bench.command({"--budget", "2", "--format", "csv"});
  for (const char* name : {"r.html", "r.md", "r.xlsx", "r.xml"})
    words.insert(words.end(), {"--output", bench.folder.path(name)});
  const Printed printed = run_program(words);
  CHECK(printed.code == 3);
  CHECK_CONTAINS(printed.out, "c,a,run,2,1,USD,0.78125,0.78125,137438953472,exact");
  for (const char* name : {"r.html", "r.md", "r.xml"})
    CHECK_CONTAINS(content_of(bench.folder.path(name)), "The budget does not cover");
}

TEST_CASE("a suite, measured and then decided, gives the break-even that was planted") {
  Bench bench;
  bench.write_suite("", variant_toml("rebuild", "CREATE TABLE w AS SELECT x FROM shop.source"));
  const auto plant = [&](const char* table, double billed, double slot_ms) {
    FakeQuery& query = bench.bigquery.queries[table];
    query.billed = billed;
    query.slot_ms = {0.9 * slot_ms, slot_ms, 1.1 * slot_ms};
  };
  // A rebuild is worth 28 / (3 - 1) queries in bytes, and 450 / (60 - 10) in slot time.
  plant("shop.a", 3.0 * (1 << 30), 60'000);
  plant("shop.b", 1.0 * (1 << 30), 10'000);
  plant("shop.source", 28.0 * (1 << 30), 450'000);
  CHECK(bench.with_budget("2").report["spent"].number() == near(6 * 32 * 6.25 / 1024));

  const Json decided = ask({"decide", bench.folder.write("model.toml", R"(
    measurements = ["runs.jsonl"]
    [workload]
    queries = "30 / day"
    [[option]]
    name = "join"
    query = { variant = "a" }
    [[option]]
    name = "wide table"
    query = { variant = "b" }
    refresh = { variant = "rebuild", every = "1 day" }
  )")});
  const auto break_even = [&](const char* scenario) {
    return decided["scenarios"].named(scenario)["options.1.break_even.queries_per_refresh.value"];
  };
  CHECK(break_even("on-demand").number() == near(14));
  CHECK(break_even("enterprise").number() == near(9));
  const Json compared = ask({"compare", bench.results});
  CHECK(compared["comparisons.0.variants.1.shared_passes"].number() == 6);
  CHECK(compared.note("not-interleaved").empty());
}

}  // namespace bqworth::test
