// Suite files, and what is read from their SQL.
#include "bigquery/names.hpp"
#include "bigquery/sql_text.hpp"
#include "unit/measure/bench.hpp"

namespace bqworth::test {

TEST_CASE("a mistake in a suite is refused with its line and a fix, before any request") {
  const Bench bench;
  const auto refused = [&](const std::string& top, const std::string& more = "") {
    bench.write_suite(top, more);
    return refusal(bench.command({}));
  };
  CHECK_CONTAINS(refused("repetition = 3"), "suite.toml:2: a suite has no key \"repetition\". Did");
  CHECK_CONTAINS(refused("repetitions = 2.5"), "a whole number from 1 to 1,000");
  CHECK_CONTAINS(refused("timeout = '7 h'"), "from 1 s to 6 h");
  CHECK_CONTAINS(refused("max_billed = '1 MiB'"), "10 MiB or more");
  CHECK_CONTAINS(refused("location = 'US&x=1'"), "is not valid");
  CHECK_CONTAINS(refused("location = 'mars'"), "no on-demand price is known for mars");
  CHECK_CONTAINS(refused("setup = [{ file = 'gone.sql' }]"), "is not there");
  CHECK_CONTAINS(refused("", "max_billed = '1 GiB'"), "Move it to the top");
  CHECK_CONTAINS(refused("teardown = ['  ']"), "holds no SQL");
  CHECK_CONTAINS(refused("", variant_toml("a")), "suite.toml:12: name = \"a\" is used twice");
  CHECK_CONTAINS(refused("", variant_toml("x", "-- later")),
                 "suite.toml:13: this SQL is all comment");
  CHECK_CONTAINS(refused("", "file = 'b.sql'"), "cannot stand beside sql");
  CHECK_CONTAINS(refused("", "[[comparison]]\nname = 'd'"), "comparison has no variant");
  bench.folder.write("latin.sql", "SELECT 'caf\xe9'");
  CHECK_CONTAINS(refused("setup = [{ file = 'latin.sql' }]"), "UTF-8");
  bench.write_suite("");
  CHECK_CONTAINS(refusal(bench.command({"--project", "../x"})), "--project");
  for (const char* budget : {"0", "-1", "1 to 5", "much"})
    CHECK_CONTAINS(refusal(bench.command({"--budget", budget})), "--budget");
  CHECK_CONTAINS(
      refusal({"measure", bench.suite, "--budget", "1", "--endpoint", bench.bigquery.url()}),
      "Add --results");
  CHECK(bench.bigquery.calls.empty());
}

TEST_CASE("SQL in a file is the same SQL with any line ends") {
  Bench bench;
  bench.write_suite("repetitions = 1", "[[comparison.variant]]\nname = 'f'\nfile = 'sql/f.sql'");
  bench.folder.write("sql/f.sql", "\xEF\xBB\xBFSELECT x\r\nFROM t\r\n");
  bench.with_budget("100");
  CHECK(bench.bigquery.job("f1").sql == "SELECT x\nFROM t");
  bench.folder.write("sql/f.sql", "SELECT x\nFROM t\n");
  CHECK(bench.with_budget("100").code == 0);
  CHECK(bench.bigquery.order() == "a1 b1 f1");
}

TEST_CASE("the suites that come with the program are read whole") {
  Bench bench;
  bench.folder.write("suite.toml", run_program({"init", "suite"}).out);
  CHECK_CONTAINS(refusal(bench.command({})), "or pass --project");
  CHECK(bench.measure({"--project", "p"}).report["runs.wanted"].number() == 2 * 6);
  bench.suite = repository_file("models/suites/stackoverflow.toml");
  const Json report = bench.measure({"--project", "p", "--check-results"}).report;
  CHECK(report["runs.wanted"].number() == (10 * 2 + 1) * 6);
  CHECK(report["to_do.jobs"].number() == 4 + 21 * 6 + 8 * 2 + 3);
}

TEST_CASE("statements are counted outside comments, strings and quoted names") {
  for (const char* sql :
       {"SELECT 1;", "SELECT ';' -- ;\n/* ; */ # ;\n, `a;b`", R"(SELECT "\";", r'\';')",
        "SELECT '''it's;\n''' ; ;", "SELECT REPEAT('a', 2), IF(call, 1, 2) FROM t",
        "SELECT 'END LOOP' /* CALL"}) {
    INFO(std::string(sql));
    CHECK(bigquery::shape_of(sql).statements == 1);
    CHECK_FALSE(bigquery::shape_of(sql).is_script());
  }
  CHECK(bigquery::shape_of("DECLARE x INT64; SET x = 1;\nSELECT ''").statements == 3);
  for (const char* sql :
       {"call d.p()", "WHILE x DO SELECT 1; END /**/ WHILE", "EXECUTE IMMEDIATE q",
        "BEGIN CALL d.p(); END", "IF x THEN SELECT 1; ELSE CALL d.p(); END IF"})
    CHECK(bigquery::shape_of(sql).open_ended);
}

TEST_CASE("SQL that may train a model has the work of training") {
  for (const char* sql : {"create or replace model m as select 1", "CREATE /**/ MODEL m; SELECT 1",
                          "EXECUTE IMMEDIATE 'CREATE MODEL m AS SELECT 1'"})
    CHECK(bigquery::shape_of(sql).work == Work::create_model);
  for (const char* sql :
       {"SELECT 'create model' -- create model", "CREATE TABLE model AS SELECT 1"})
    CHECK(bigquery::shape_of(sql).work == Work::query);
}

TEST_CASE("a check wraps the last query, and leaves what comes before it") {
  const std::string sql =
      bigquery::fingerprint_sql("CREATE TEMP TABLE t AS SELECT 1 x;\nSELECT ';' FROM t; -- end")
          .value_or("");
  CHECK(sql.starts_with("CREATE TEMP TABLE t AS SELECT 1 x;\nSELECT COUNT(*)"));
  CHECK(sql.ends_with("FROM (\nSELECT ';' FROM t\n) AS bqworth_row"));
  CHECK_CONTAINS(sql, "SUM(CAST(FARM_FINGERPRINT(TO_JSON_STRING(bqworth_row)) AS BIGNUMERIC))");
  CHECK_FALSE(bigquery::fingerprint_sql("SELECT 1; DROP TABLE t"));
}

TEST_CASE("a digest is the version 5 UUID of its text") {
  // Python's uuid.uuid5(uuid.UUID(int=0), "SELECT 1").hex
  CHECK(bigquery::digest_of("SELECT 1") == "221294d5c3bb5128a1e0e57ab1633a5b");
}

TEST_CASE("a suite and a results file of release 0.2 are read, and resumed where they stopped") {
  Bench bench;
  bench.suite = repository_file("tests/released/0.2/suite.toml");
  bench.folder.write("runs.jsonl", content_of(repository_file("tests/released/0.2/results.jsonl")));
  const Json variants = ask({"compare", bench.results})["comparisons.0.variants"];
  CHECK(variants.named("plain")["billed_bytes.value"].number() == eighth_tib);
  CHECK(variants.named("script")["billed_bytes.value"].number() == 2 * eighth_tib);
  CHECK(variants.named("script")["plan.stages"].size() == 2);

  // In eighths of a TiB: the set-up 1, plain and its check 1 each, the script and its check 2
  // each, and a run that hid its bytes under a cap of 4.
  const Measured measured = bench.with_budget("100", {"--check-results"});
  CHECK(measured.code == 0);
  CHECK(measured.report["spent_before"].number() == near(11 * eighth_tib_cost));
  CHECK(bench.bigquery.jobs.empty());
  bench.with_budget("100", {"--repetitions", "2"});
  CHECK(bench.bigquery.order() == "setup setup script2 hidden2 plain2 teardown");
}

}  // namespace bqworth::test
