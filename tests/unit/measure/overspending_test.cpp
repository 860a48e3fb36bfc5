// Jobs that no plain byte cap bounds, and work that must not be paid for in vain.
#include "unit/measure/bench.hpp"

namespace bqworth::test {
namespace {

constexpr double whole_tib = 8 * eighth_tib;

// Slots are free, so that only bytes can cost anything.
Words prepaid_slots() { return {"--set", "reservation=prepaid", "--repetitions", "1"}; }

}  // namespace

TEST_CASE("on a reservation too, no job's cap is worth more than the budget") {
  Bench bench;
  bench.bigquery.edition = "ENTERPRISE";
  bench.bigquery.queries["shop.a"].hides_bytes = true;
  bench.bigquery.queries["shop.b"].billed = 4 * whole_tib;
  const Json report = bench.with_budget("5", prepaid_slots()).report;
  for (const FakeJob& job : bench.bigquery.jobs) CHECK(job.cap <= 5 / 6.25 * whole_tib + 1);
  CHECK(report["status"].text() == "budget");
  CHECK(report["budget_needed"].number() == near(25));
  CHECK(bench.with_budget("25.01", prepaid_slots()).report["spent"].number() == 0);
}

TEST_CASE("a model that is trained beside a reservation is capped and counted at its own rate") {
  Bench bench;
  bench.bigquery.edition = "ENTERPRISE";
  bench.write_suite("", variant_toml("m", "CREATE MODEL m AS SELECT x FROM shop.m"));
  FakeQuery& training = bench.bigquery.queries["shop.m"];
  training.on_demand = true;
  SUBCASE("4 TiB at $312.50 are not submitted") {
    training.billed = 4 * whole_tib;
    CHECK(bench.with_budget("5", prepaid_slots()).report["budget_needed"].number() == near(1250));
    CHECK(bench.bigquery.order() == "a1 b1");
  }
  SUBCASE("hidden bytes count at the cap") {
    training.billed = whole_tib / 100;
    training.hides_bytes = true;
    CHECK(bench.with_budget("5", prepaid_slots()).report["spent"].number() == near(5));
    CHECK(bench.bigquery.job("m1").cap == near(5 / 312.5 * whole_tib));
  }
}

TEST_CASE("each statement of a script is counted on its own meter and at its own rate") {
  Bench bench;
  bench.write_suite("", variant_toml("s", "SELECT x FROM shop.s; CREATE MODEL m AS SELECT 1"));
  bench.bigquery.queries["shop.s"].statements = {eighth_tib, eighth_tib};
  bench.bigquery.queries["shop.s"].training = 1;
  double eighths = 2 + 1 + 50;
  SUBCASE("on demand") {}
  SUBCASE("on a reservation") {
    bench.bigquery.edition = "ENTERPRISE";
    eighths = 50;
  }
  SUBCASE("all at the dearer rate if they cannot be listed") {
    bench.bigquery.hook = [](const ApiCall& call, const std::string&, const auto& serve) {
      return call.method == "list" ? FakeBigQuery::refusal(403, "accessDenied") : serve();
    };
    eighths = 2 + 100;
  }
  CHECK(bench.with_budget("1000", prepaid_slots()).report["spent"].number() ==
        near(eighths * eighth_tib_cost));
}

TEST_CASE("training inside EXECUTE IMMEDIATE is capped at its own rate") {
  Bench bench;
  bench.write_suite("", variant_toml("s", R"(EXECUTE IMMEDIATE "create model m as select 1")"));
  bench.bigquery.queries["EXECUTE"].statements = {16 * mib};
  bench.with_budget("5", {"--repetitions", "1"});
  CHECK(bench.bigquery.job("s1").cap == near((5 - 2 * eighth_tib_cost) / 312.5 * whole_tib));
}

TEST_CASE("a script that only branches has a share for each statement and condition") {
  Bench bench;
  bench.write_suite("", variant_toml("s", "IF p THEN SELECT 1; ELSEIF q THEN SELECT 2; END IF"));
  bench.bigquery.queries["ELSEIF"].statements = {16 * mib};
  const Json report = bench.with_budget("6.25", {"--repetitions", "1"}).report;
  CHECK(bench.bigquery.job("s1").statement_cap == 6 * eighth_tib / 4);
  CHECK(report.note("open-ended-script").empty());
}

TEST_CASE("a loop that was cancelled for its cost is not started again on the same budget") {
  Bench bench;
  bench.write_suite("", variant_toml("s", "LOOP SELECT x FROM shop.s; END LOOP"));
  FakeQuery& loop = bench.bigquery.queries["shop.s"];
  loop.statements.assign(100, eighth_tib);
  loop.polls = 100;
  bench.with_budget("12.5");
  const double needed = bench.with_budget("12.5").report["budget_needed"].number();
  CHECK(bench.bigquery.order() == "a1 b1 s1");
  // Under the budget that it names, the loop gets further.
  bench.with_budget(std::to_string(needed + 0.001));
  CHECK(bench.bigquery.jobs.back().query.billed > bench.bigquery.job("s1").query.billed);
}

TEST_CASE("a job is cancelled as its slot time nears the budget") {
  Bench bench;
  bench.bigquery.edition = "STANDARD";
  SUBCASE("on a reservation that is larger than max_slots") {}
  SUBCASE("on one that the probe did not show") {
    bench.bigquery.queries["SELECT 1"].on_demand = true;
  }
  // 5 slot-hours a poll, at $0.04, would come to $20.
  FakeQuery& query = bench.bigquery.queries["shop.a"];
  query.slot_ms_a_poll = 5 * 3.6e6;
  query.polls = 100;
  query.slot_ms = {500 * 3.6e6};
  const Words prices{"--set", "overhead=1", "--set", "max_slots=100"};
  const Json report = bench.with_budget("3", prices).report;
  CHECK(bench.bigquery.job("a1").cancelled);
  CHECK(bench.bigquery.job("a1").query.slot_ms.front() <= 3 / 0.04 * 3.6e6);
  CHECK(report["status"].text() == "budget");
  bench.with_budget("3", prices);
  CHECK(bench.bigquery.order() == "a1");
}

TEST_CASE("a tear-down that uses slots has room kept for it, and gets no more than is left") {
  Bench bench;
  bench.bigquery.edition = "STANDARD";
  bench.write_suite("teardown = 'DELETE FROM f WHERE true'");
  // 900 slots cost a cent a second, and each run uses 95 such seconds.
  for (const char* table : {"shop.a", "shop.b"})
    bench.bigquery.queries[table].slot_ms = {95 * 900'000};
  bench.with_budget("1.105", {"--set", "overhead=1", "--set", "max_slots=900"});
  CHECK(bench.bigquery.job("a1").timeout_ms == 100'000);
  CHECK(bench.bigquery.job("teardown").timeout_ms == 15'000);
}

TEST_CASE("a job that timed out is charged what it reports, and another failure is free") {
  for (const auto& [reason, cost] :
       {std::pair{"timeout", eighth_tib_cost}, {"invalidQuery", 0.0}}) {
    Bench bench;
    bench.bigquery.queries["shop.a"].errors = {reason};
    CHECK(bench.with_budget("9").report["spent"].number() == cost);
  }
}

TEST_CASE("a script is not begun if a dry run of one statement shows that it would be refused") {
  Bench bench;
  bench.write_suite("repetitions = 1",
                    variant_toml("s", "SELECT x FROM shop.small; SELECT x FROM shop.wide"));
  bench.bigquery.queries["; SELECT"].statements = {eighth_tib, 4 * eighth_tib};
  bench.bigquery.queries["; SELECT"].dry_bytes = eighth_tib;
  bench.bigquery.queries["shop.small"].billed = eighth_tib;
  bench.bigquery.queries["shop.wide"].billed = 4 * eighth_tib;
  // Six eighths are left, and each of two statements needs room for four.
  CHECK(bench.with_budget("6.25").report["budget_needed"].number() == near(10 * eighth_tib_cost));
  CHECK(bench.bigquery.order() == "a1 b1");
}

TEST_CASE("a resume pays for no set-up if the last dry run on its fixtures did not fit") {
  Bench bench;
  bench.add_fixture();
  bench.bigquery.queries["shop.b"].billed = whole_tib;
  bench.with_budget("5");
  // Two eighths are spent. The set-up takes one more, and b eight.
  CHECK(bench.with_budget("5").report["budget_needed"].number() == near(11 * eighth_tib_cost));
  CHECK(bench.bigquery.order() == "setup a1 teardown");
}

TEST_CASE("a check whose answer could not be fetched is paid for again only once it has expired") {
  Bench bench;
  unsigned status = 403;
  bench.bigquery.hook = [&](const ApiCall& call, const std::string&, const auto& serve) {
    return call.method == "getQueryResults" && status != 200
               ? FakeBigQuery::refusal(status, "refused")
               : serve();
  };
  const Words checked{"--check-results", "--repetitions", "1"};
  CHECK(bench.with_budget("100", checked).code == 3);
  CHECK(bench.with_budget("100", checked).code == 3);
  CHECK(bench.bigquery.order() == "a1 b1 check check");
  SUBCASE("fetched later") {
    status = 200;
    const Measured measured = bench.with_budget("100", checked);
    CHECK(measured.code == 0);
    CHECK(measured.report["spent"].number() == near(4 * eighth_tib_cost));
  }
  SUBCASE("expired") {
    status = 404;
    bench.with_budget("100", checked);
    CHECK(bench.bigquery.order() == "a1 b1 check check check check");
  }
}

}  // namespace bqworth::test
