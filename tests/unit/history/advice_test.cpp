// Sentences of advice that must agree with their own tables. All rows here are synthetic.
#include <fmt/core.h>

#include "support/program.hpp"

namespace bqworth::test {
namespace {

// 300 slots all day, for 30 days.
std::string level_month(const char* reservation, double billed) {
  std::string csv = "job_id,reservation_id,start_ms,end_ms,total_slot_ms,total_bytes_billed\n";
  for (long long day = 0; day < 30; ++day) {
    const long long start = 1775026800000 + day * 86'400'000;
    csv += fmt::format("j{},{},{},{},{},{}\n", day, reservation, start, start + 86'400'000,
                       300 * 86'400'000LL, billed);
  }
  return csv;
}

std::string advice_for(const Words& words, const std::string& rows) {
  return unwrapped(run_program(words, rows).out);
}

}  // namespace

TEST_CASE("a price from --set is today's price too, so the same set-up saves nothing") {
  for (const char* change : {"discount=20%", "price_per_slot_hour=0.048"}) {
    const Json result = ask(
        {"bill", "-", "--current", "etl=enterprise", "--scenario", "enterprise", "--set", change},
        level_month("a:US.etl", tib));
    CHECK(result["current.cost"].number() == near(300 * 720 * 0.048));
    CHECK(result["scenarios.0.cost"].number() == near(300 * 720 * 0.048));
  }
}

TEST_CASE("the cheapest reservation that a plan names may be a committed one") {
  // 300 slots for 720 hours at $0.036.
  CHECK_CONTAINS(advice_for({"plan", "-"}, level_month("", tib)),
                 "would cost $7,776, with a commitment");
}

TEST_CASE("a backlog that outlasts the period is no costly day and gives no band") {
  const Words words{"bill", "-", "--scenario", "enterprise", "--set", "max_slots=100"};
  CHECK(!contains(advice_for(words, level_month("", tib)), "costliest day"));
  CHECK(ask(words, level_month("", tib))["scenarios.0.monthly_cost.high"].is_null());
}

TEST_CASE("storage says what a change of window does") {
  // 2,000 GiB live and 1,000 GiB of time travel in two days, at $0.04.
  const std::string table = fmt::format(
      "deleted,table_schema,table_name,active_logical_bytes,long_term_logical_bytes,active_"
      "physical_bytes,"
      "long_term_physical_bytes,"
      "time_travel_physical_bytes,fail_safe_physical_bytes,storage_billing_model,max_time_travel_"
      "hours\n"
      "false,d,t,{},0,{},0,{},0,PHYSICAL,48\n",
      50'000 * gib, 3000 * gib, 1000 * gib);
  CHECK_CONTAINS(advice_for({"storage", "-", "--time-travel-days", "4"}, table),
                 "the cost rises from $120.00 to $160.00");
  CHECK_CONTAINS(
      advice_for({"storage", "-", "--time-travel-days", "2"}, replaced(table, ",48", ",96")),
      "Set time travel to 2 days for d: it saves $20.00");
}

}  // namespace bqworth::test
