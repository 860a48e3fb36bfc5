// The budget is held: judged by what the stand-in billed, not by what the report says.
#include <cmath>

#include "unit/measure/bench.hpp"

namespace bqworth::test {
namespace {

constexpr double bytes_a_dollar = 8 * eighth_tib / 6.25;

}  // namespace

TEST_CASE("it stops before the job that would pass the budget, and no cap reaches past it") {
  for (const auto& [budget, order] : {std::pair{0.78, ""},
                                      {0.78125, "a1"},
                                      {2.0, "a1 b1"},
                                      {3.12, "a1 b1 b2"},
                                      {3.125, "a1 b1 b2 a2"}}) {
    Bench bench;
    const Measured measured = bench.with_budget(std::to_string(budget));
    CHECK(bench.bigquery.order() == order);
    CHECK(measured.code == (budget < 3.125 ? 3 : 0));
    CHECK(measured.report["status"].text() == (budget < 3.125 ? "budget" : "complete"));
    double billed = 0;
    for (const FakeJob& job : bench.bigquery.jobs) {
      CHECK(billed + job.cap <= budget * bytes_a_dollar + 1);
      billed += job.query.billed;
    }
  }
}

TEST_CASE("money spent before a resume counts against the budget") {
  Bench bench;
  bench.with_budget("2");
  CHECK(bench.with_budget("2").code == 3);
  CHECK(bench.bigquery.order() == "a1 b1");
  CHECK(bench.measure({}).report["to_do.cost"].number() == near(2 * eighth_tib_cost));
  const Json report = bench.with_budget("3").report;
  CHECK(bench.bigquery.order() == "a1 b1 b2");
  CHECK(report["spent_before"].number() == near(2 * eighth_tib_cost));
  CHECK(report["spent"].number() == near(3 * eighth_tib_cost));
  CHECK_CONTAINS(bench.with_budget("4").report.note("split-pass"), "in c");
}

TEST_CASE("a dry run that was too low costs nothing more than the budget") {
  Bench bench;
  bench.bigquery.queries["shop.a"].dry_bytes = 1 << 20;
  CHECK(bench.with_budget("0.5").report["status"].text() == "budget");
  CHECK(bench.bigquery.bytes_billed() == 0);
  CHECK(bench.with_budget("4").code == 0);
  CHECK(bench.bigquery.bytes_billed() == 4 * eighth_tib);
}

TEST_CASE("a job that hides its bytes counts at its cap") {
  Bench bench;
  bench.write_suite("max_billed = '256 GiB'");
  bench.bigquery.queries["shop.a"].hides_bytes = true;
  const Json report = bench.with_budget("2.4").report;
  CHECK(bench.bigquery.job("a1").cap == 2 * eighth_tib);
  CHECK(bench.bigquery.order() == "a1 b1");
  CHECK(report["spent"].number() == near(3 * eighth_tib_cost));
  CHECK_CONTAINS(report.note("counted-at-cap"), "1 job");
  CHECK(bench.records().at(1)["billed_bytes"].is_null());
  CHECK(bench.measure({}).report["spent"].number() == near(3 * eighth_tib_cost));
}

TEST_CASE("a variant over max_billed is refused before anything is paid for") {
  Bench bench;
  bench.write_suite("max_billed = '64 GiB'\nsetup = 'CREATE TABLE f AS SELECT 1'");
  CHECK_CONTAINS(refusal(bench.command({"--budget", "9"})),
                 "suite.toml:8: this would bill 128 GiB");
  CHECK(bench.bigquery.jobs.empty());
}

TEST_CASE("what is left is forecast from the runs, and a stop names the budget that it takes") {
  Bench bench;
  bench.bigquery.queries["shop.a"].dry_bytes = gib;
  const Json report = bench.with_budget("2").report;
  CHECK(report["runs.done"].number() == 2);
  CHECK(report["to_do.cost"].number() == near(2 * eighth_tib_cost));
  CHECK(report["budget_needed"].number() == near(3 * eighth_tib_cost));
}

TEST_CASE("the budget that a stop names counts what a resume repeats") {
  Bench bench;
  SUBCASE("the set-up") { bench.add_fixture(); }
  SUBCASE("the probe") { bench.bigquery.edition = "ENTERPRISE"; }
  Json report = bench.with_budget(bench.bigquery.edition.empty() ? "1.6" : "2.06").report;
  for (int done = 1; done < 4; ++done) {
    REQUIRE(report["runs.done"].number() == done);
    report = bench.with_budget(std::to_string(report["budget_needed"].number() + 0.001)).report;
  }
  CHECK(report["status"].text() == "complete");
}

TEST_CASE("statements that can read no table take no share of the budget") {
  const auto shares = [](const std::string& opening) {
    Bench bench;
    bench.write_suite("repetitions = 1", variant_toml("s", opening + "SELECT x FROM shop.s"));
    bench.bigquery.queries["shop.s"].statements = {0, 16 * mib};
    bench.with_budget("6.25");
    return 6 * eighth_tib / bench.bigquery.job("s1").statement_cap;
  };
  CHECK(shares("DECLARE d DATE DEFAULT CURRENT_DATE(); SET d = NULL; DROP TABLE t;") == near(1));
  CHECK(shares("DECLARE n DEFAULT (SELECT 1 FROM t);") == near(2));
  CHECK(shares("CREATE TEMP FUNCTION f() AS ((SELECT 1 FROM t)); SET n = f();") == near(2));
}

TEST_CASE("a script is not paid for again below the budget that its refusal asked for") {
  Bench bench;
  bench.write_suite("repetitions = 1", variant_toml("s", "SELECT 1 FROM shop.s; SELECT 2"));
  bench.bigquery.queries["shop.s"].statements = {eighth_tib, 8 * eighth_tib};
  // Three eighths are spent, and each of two statements needs room for a TiB.
  CHECK(bench.with_budget("6.25").report["budget_needed"].number() == near(19 * eighth_tib_cost));
  bench.with_budget("14.8");
  CHECK(bench.bigquery.order() == "a1 b1 s1");
  CHECK(bench.with_budget("14.85").code == 0);
}

TEST_CASE("a script whose statements may not be listed is recorded by its own totals") {
  Bench bench;
  bench.write_suite("repetitions = 1", variant_toml("s", "SELECT 1 FROM shop.s; SELECT 2"));
  bench.bigquery.queries["shop.s"].statements = {eighth_tib, eighth_tib};
  bench.bigquery.hook = [](const ApiCall& call, const std::string&, const auto& serve) {
    return call.method == "list" ? FakeBigQuery::refusal(403, "accessDenied") : serve();
  };
  const Measured measured = bench.with_budget("9");
  CHECK(measured.code == 0);
  CHECK(measured.report["spent"].number() == near(4 * eighth_tib_cost));
}

TEST_CASE("a script's statements share what is left, whatever its dry run said") {
  Bench bench;
  bench.write_suite("repetitions = 2",
                    variant_toml("s", "SELECT ';' FROM shop.s; SELECT 2; SELECT 3"));
  bench.bigquery.queries["shop.s"].statements = {eighth_tib, eighth_tib, eighth_tib};
  SUBCASE("too little for one run") {
    CHECK(bench.with_budget("3.125").report["status"].text() == "budget");
    CHECK(bench.bigquery.job("s1").statement_cap == std::floor(2 * eighth_tib / 3));
    CHECK(bench.bigquery.bytes_billed() == 2 * eighth_tib);
    bench.with_budget("3.125");
    CHECK(bench.bigquery.order() == "a1 b1 s1");
    CHECK(bench.with_budget("20").code == 0);
  }
  SUBCASE("its first run shows that a second does not fit") {
    bench.with_budget("6.25");
    CHECK(bench.bigquery.job("s1").statement_cap == 2 * eighth_tib);
    CHECK(bench.bigquery.order() == "a1 b1 s1 b2");
  }
}

TEST_CASE("a script that loops is cancelled as it nears the budget") {
  Bench bench;
  bench.write_suite("", variant_toml("s", "LOOP SELECT x FROM shop.s; END LOOP"));
  bench.bigquery.queries["shop.s"].statements.assign(100, eighth_tib);
  bench.bigquery.queries["shop.s"].polls = 100;
  const Json report = bench.with_budget("12.5").report;
  CHECK(bench.bigquery.job("s1").cancelled);
  CHECK(report["status"].text() == "budget");
  CHECK(bench.bigquery.bytes_billed() <= 12.5 * bytes_a_dollar);
  CHECK(report["spent"].number() == near(bench.bigquery.bytes_billed() / bytes_a_dollar));
  CHECK_CONTAINS(report.note("open-ended-script"), "suite.toml:13");
}

TEST_CASE("training a model counts at fifty times the query rate") {
  Bench bench;
  bench.write_suite("repetitions = 2", variant_toml("m", "CREATE MODEL m AS SELECT x FROM shop.m"));
  bench.bigquery.queries["shop.m"].billed = eighth_tib;
  CHECK(bench.with_budget("60").report["spent"].number() == near(53 * eighth_tib_cost));
  CHECK(bench.bigquery.order() == "a1 b1 m1 b2");
}

TEST_CASE("the tear-down runs when the budget is spent, and no set-up is paid for in vain") {
  Bench bench;
  bench.add_fixture();
  bench.with_budget("1.5625");
  CHECK(bench.bigquery.order() == "setup a1 teardown");
  bench.with_budget("2");
  CHECK(bench.bigquery.order() == "setup a1 teardown");
}

TEST_CASE("a budget is in the scenario's currency, at its prices") {
  Bench bench;
  const Words euros{"--scenario",
                    bench.folder.write("ours.toml", "currency = 'EUR'\nprice_per_tib = 8")};
  CHECK(bench.with_budget("€3", euros).report["spent"].number() == near(3));
  CHECK(bench.bigquery.order() == "a1 b1 b2");
  CHECK_CONTAINS(refusal(bench.command({"--budget", "€3"})), "is in EUR");
}

TEST_CASE("on a reservation slot time is counted, and each job gets the time that is paid for") {
  Bench bench;
  bench.bigquery.edition = "STANDARD";
  // 25 slot-hours at $0.04 are $1, and so are 900 slots for 100 s. The probe uses a slot-second.
  for (const char* table : {"shop.a", "shop.b"})
    bench.bigquery.queries[table].slot_ms = {25 * 3.6e6};
  const Json report =
      bench.with_budget("3.055", {"--set", "overhead=1", "--set", "max_slots=900"}).report;
  CHECK(bench.bigquery.order() == "a1 b1 b2");
  CHECK(bench.bigquery.job("a1").timeout_ms == 305'000);
  CHECK(bench.bigquery.job("b2").timeout_ms == 105'000);
  CHECK(report["spent"].number() == near(3 + 0.04 / 3600));
  CHECK(report["status"].text() == "budget");
  CHECK_FALSE(report.note("slot-budget").empty());
}

TEST_CASE("without a given overhead a job counts as it would cost alone on an autoscaler") {
  Bench bench;
  bench.bigquery.edition = "ENTERPRISE";
  // Each of five jobs holds 50 slots for a minute, at $0.06 an hour. The budget pays for 2,000
  // slots for 150 s.
  const Json report = bench.with_budget("5.06").report;
  CHECK(report["spent"].number() == near(5 * 0.05));
  CHECK(bench.bigquery.job("a1").timeout_ms <= 150'000);
  CHECK_FALSE(report.note("counted-alone").empty());
}

TEST_CASE("on a reservation without a price nothing runs after the probe") {
  Bench bench;
  bench.bigquery.edition = "ENTERPRISE";
  const Printed printed =
      run_program(bench.command({"--budget", "9", "--location", "europe-west6"}));
  CHECK(printed.code == 3);
  CHECK_CONTAINS(unwrapped(printed.out),
                 "--set scenario.enterprise.location.europe-west6.price_per_slot_hour=PRICE");
  CHECK(bench.bigquery.order().empty());
  const Json report =
      bench.with_budget("9", {"--location", "europe-west6", "--scenario", "on-demand"}).report;
  CHECK(report["status"].text() == "unpriced");
  CHECK(report["spent"].is_null());
}

TEST_CASE("bytes are capped again once the project has left its reservation") {
  Bench bench;
  bench.bigquery.edition = "ENTERPRISE";
  bench.with_budget("1", {"--repetitions", "1", "--set", "reservation=prepaid"});
  bench.bigquery.edition.clear();
  bench.with_budget("1", {"--set", "reservation=prepaid"});
  CHECK(bench.bigquery.order() == "a1 b1 b2");
}

TEST_CASE("SQL that picks its own reservation is limited on both meters") {
  Bench bench;
  bench.write_suite("", variant_toml("s", "SET @@reservation = 'none'; SELECT x FROM shop.s"));
  bench.bigquery.queries["shop.s"].statements = {1 << 24};
  SUBCASE("from on demand") {}
  SUBCASE("from a reservation") { bench.bigquery.edition = "ENTERPRISE"; }
  bench.with_budget("6.25", {"--repetitions", "1"});
  CHECK(bench.bigquery.job("s1").cap <= 6.25 * bytes_a_dollar);
  CHECK(bench.bigquery.job("s1").timeout_ms <= 6.25 / (2000 * 0.06) * 3.6e6);
}

TEST_CASE("naming a reservation does not lift the byte cap of a project on demand") {
  Bench bench;
  bench.with_budget("2", {"--scenario", "enterprise", "--set", "reservation=prepaid"});
  CHECK(bench.bigquery.order() == "a1 b1");
}

}  // namespace bqworth::test
