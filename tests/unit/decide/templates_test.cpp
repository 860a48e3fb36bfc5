// Each template against values worked out by hand, with its ranges set to plain numbers.
#include <cmath>

#include "support/program.hpp"
#include "support/scratch.hpp"

namespace bqworth::test {
namespace {

constexpr double per_gib = 6.25 / 1024;
constexpr double days_a_month = 730 / 24.0;

Words template_words(const Words& changes) {
  Words words{"decide", "-", "--set", "workload.queries=1000 / month", "--set", "overhead=1"};
  for (const std::string& change : changes) words.insert(words.end(), {"--set", change});
  return words;
}

Json decided(const char* name, const Words& changes) {
  return ask(template_words(changes), run_program({"init", name}).out);
}

double monthly_cost(const Json& result, int scenario = 0, int option = 1) {
  return result["scenarios"][scenario]["options"][option]["monthly_cost.value"].number();
}

}  // namespace

TEST_CASE("the denormalise template") {
  CHECK(monthly_cost(decided("denormalise", {})) ==
        near((1000 * 854 + days_a_month * 2179) / 1024 * per_gib + 2.152 * 0.02));
}

TEST_CASE("the temp-table template") {
  const double build = 348.0 / 1024 * per_gib + 24.0 / 1024 * 0.02 / days_a_month;
  CHECK(monthly_cost(decided("temp-table", {})) ==
        near(1000 * (24.0 / 1024 * per_gib + build / 3)));
}

TEST_CASE("the materialized-view template") {
  const Json result = decided("materialized-view", {"option.view.query.falling back.share=25%"});
  CHECK(monthly_cost(result) ==
        near((1000 * 0.9 * (0.75 * 1 + 0.25 * 80) + 1460 * 14) * per_gib + 0.02));
}

TEST_CASE("the partition template") {
  const Json result = decided("partition", {"option.partitioned.query.filtered.share=70%",
                                            "option.partitioned.query.filtered.pruned=90%",
                                            "option.partitioned.once.work.hours=5"});
  const double saving = 1000 * 400 * 0.7 * 0.9 * per_gib;
  CHECK(result["scenarios.0.options.1.net_present_value.value"].number() ==
        near(24 * saving - 12.5 - 600 - 2048 * 0.02 * 14 / days_a_month));
}

TEST_CASE("the search-index template") {
  const Json result = decided("search-index", {"option.index.query.billed_ratio=0.02",
                                               "option.index.storage.logical=300 GiB"});
  CHECK(monthly_cost(result) == near(1000 * 10 * per_gib + 6));
}

TEST_CASE("the bi-engine template") {
  CHECK(monthly_cost(decided("bi-engine", {})) ==
        near(1000 * 0.25 * 2 * per_gib + 10 * 0.0416 * 730));
}

TEST_CASE("the rewrite template") {
  const Json result = decided(
      "rewrite", {"option.rewritten.query.slot_ratio=0.5", "option.rewritten.once.hours=2"});
  CHECK(result["scenarios.1.options.1.payback_months.value"].number() ==
        near(240 / (1000 * 1 * 0.06)));
}

TEST_CASE("the column-migration template") {
  const Words plain{"column.scanned=25%", "option.BYTES.once.hours=10"};
  const Json result = decided("column-migration", plain);
  // 32 hex digits take 34 bytes as a STRING, 18 as BYTES and 8 as a hash.
  const double saved = 2e9 * 16 / gib;
  const double blended = 0.3 * 0.02 + 0.7 * 0.01;
  const double on_queries = 24 * 1000 * saved / 4 * per_gib;
  const double discount_lost = (900 - saved) * 0.7 * 0.01 * 90 / days_a_month;
  const double kept = on_queries + 24 * saved * blended - discount_lost - 1200;
  const Json options = result["scenarios.0.options"];
  CHECK(options["1.net_present_value.value"].number() ==
        near(kept - 900 * per_gib - 900 * blended * 14 / days_a_month));
  CHECK(options["2.lines"].named("query")["quantity"].number() ==
        near(1000 * (60 - 2e9 * 26 / gib / 4) / 1024));
  CHECK(options["2.collision_probability"].number() == near(25e14 / std::pow(2, 65), 1e-4));
  CHECK(options["3.monthly_saving.value"].number() == 0);

  // UPDATE is billed the column and the table, and keeps only the old column.
  Words update = plain;
  update.emplace_back("option.BYTES.column.rewrite=update");
  const double column = 2e9 * 34 / gib;
  CHECK(decided("column-migration", update)["scenarios.0.options.1.net_present_value.value"]
            .number() == near(kept - (900 + column) * per_gib - column * 0.02 * 14 / days_a_month));
}

TEST_CASE("a migration's saving in slots is unknown until it is given") {
  CHECK(decided("column-migration", {})["scenarios.1.options.1.net_present_value.value"].is_null());
  const Json given = decided("column-migration", {"option.BYTES.query.slot_ratio=0.5",
                                                  "option.BYTES.column.slot_ms=1 slot-hour"});
  CHECK(given["scenarios.1.options.1.lines"].named("query")["cost"].number() ==
        near(1000 * 0.125 * 0.06));
  CHECK(given["scenarios.1.options.1.once_lines"].named("rewrite")["cost"].number() == near(0.06));
}

TEST_CASE("five billion keys have an even chance of a collision, which is not recommended") {
  const Words changes{"column.distinct=5.06e9", "column.rows=6e9", "workload.queries=1000 / day"};
  CHECK(decided("column-migration", changes)["scenarios.0.options.2.collision_probability"]
            .number() == near(0.5, 0.002));
  const std::string text =
      run_program(template_words(changes), run_program({"init", "column-migration"}).out).out;
  CHECK_CONTAINS(text, "Switch to BYTES");
  CHECK_CONTAINS(text, "Cheaper, but not safe: 64-bit hash");
}

TEST_CASE("a UUID of 36 letters takes 16 bytes") {
  const auto cost = [](const Words& changes) {
    return decided("column-migration", changes)["scenarios.0.options.1.monthly_cost.value"]
        .number();
  };
  CHECK(cost({"column.length=36"}) == cost({"column.length=36", "option.BYTES.column.length=16"}));
  CHECK(cost({"column.length=40"}) == cost({"column.length=40", "option.BYTES.column.length=20"}));
}

TEST_CASE("the estimate for the published key is within 1% of the 458 MiB measured") {
  const Json option = ask({"decide", repository_file("models/key-type.toml"), "--set",
                           "option.INT64.query={ slot_ratio = 0.72 }", "--set",
                           "workload.queries=1048576 / month"})["scenarios.0.options.1"];
  CHECK(option["lines"].named("query")["quantity"].number() == near(458, 0.01));
}

TEST_CASE("a column that saves more than a query reads is refused") {
  CHECK_CONTAINS(refusal(template_words({"option.hex STRING.query.billed=1 GiB"}),
                         run_program({"init", "column-migration"}).out),
                 "scanned = ");
}

}  // namespace bqworth::test
