// Exports that show only a part of what ran. All jobs here are synthetic.
#include <fmt/core.h>

#include "support/program.hpp"

namespace bqworth::test {
namespace {

// One job of 1 TiB at 10:00 UTC on each of 30 days. Team a ran only on the 15th.
std::string daily_jobs(double last_day_tib = 1) {
  std::string csv = "job_id,team,start_time,end_time,total_bytes_billed\n";
  for (int day = 1; day <= 30; ++day) {
    csv += fmt::format("j{0},{1},2026-04-{0:02} 10:00:00,2026-04-{0:02} 10:00:01,{2}\n", day,
                       day == 15 ? "a" : "b", tib * (day == 30 ? last_day_tib : 1));
  }
  return csv;
}

Json on_demand_bill(const std::string& csv, Words more = {}) {
  more.insert(more.begin(), {"bill", "-", "--scenario", "on-demand"});
  return ask(more, csv)["scenarios.0"];
}

}  // namespace

TEST_CASE("a filter does not shorten the period that the month is projected from") {
  CHECK(on_demand_bill(daily_jobs(), {"--where", "team=a"})["monthly_cost.value"].number() ==
        near(6.25 * 730 / 24 / 30, 0.04));
}

TEST_CASE("one bound leaves the month of daily jobs as it is") {
  for (const Words& bound : {Words{"--to", "2026-04-07"}, Words{"--from", "2026-04-24"}}) {
    CHECK(on_demand_bill(daily_jobs(), bound)["monthly_cost.value"].number() ==
          near(6.25 * 730 / 24, 1e-3));
  }
}

TEST_CASE("a peak on the last, short day is the costliest day and widens the band") {
  CHECK_CONTAINS(run_program({"bill", "-", "--scenario", "on-demand"}, daily_jobs(100)).out,
                 "was 2026-04-30, at $625.00");
  const Json month = on_demand_bill(daily_jobs(100))["monthly_cost"];
  CHECK(month["high"].number() > 2 * month["value"].number());
}

TEST_CASE("a script whose statements are partly missing still costs what it billed") {
  const std::string head = "job_id,parent_job_id,statement_type,total_bytes_billed\n";
  CHECK(on_demand_bill(head + fmt::format("s,,SCRIPT,{}\nc,s,SELECT,{}\n", 10 * tib, tib))["cost"]
            .number() == near(62.5));
  CHECK_CONTAINS(refusal({"bill", "-"}, "statement_type,total_bytes_billed\nSCRIPT,2\nSELECT,2\n"),
                 "this SCRIPT has no job_id");
}

TEST_CASE("a placeholder for no error is no failure, and a console's id is the job's") {
  CHECK(on_demand_bill(fmt::format(
            "job_id,error_result,total_bytes_billed\na,-,{0}\nb,#N/A,{0}\np:US.a,false,{0}\n",
            tib))["cost"]
            .number() == near(12.5));
}

}  // namespace bqworth::test
