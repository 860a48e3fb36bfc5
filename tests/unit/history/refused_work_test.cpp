// No way of paying is advised for work that BigQuery would refuse on it.
#include <fmt/core.h>

#include "unit/history/histories.hpp"

namespace bqworth::test {
namespace {

const std::string reserved = R"("reservation_id":"p:US.etl")";

// Standard is the cheapest for it.
const MadeJob scan{.seconds = hour_s, .slots = 100, .billed = 100 * tib};

std::string best_edition(const std::string& jobs) {
  return ask({"plan", "-"}, jobs)["best.edition"].text();
}

}  // namespace

TEST_CASE("on demand refuses more than 256 slot-seconds a MiB") {
  // 100 MiB allow 25,600 slot-seconds.
  const auto job = [](double slots, const std::string& more) {
    return std::vector<MadeJob>{{0, 100, slots, 100 * mib, more}};
  };
  CHECK(best_edition(history_of(job(255, reserved))) == "on-demand");
  CHECK(best_edition(history_of(job(257, reserved))) == "standard");
  CHECK(best_edition(history_of(job(257, R"("reservation_id":null)"))) == "on-demand");
  const Json bill = asked("bill", job(257, reserved));
  CHECK(bill["cheapest"].text() == "standard");
  CHECK_CONTAINS(bill.note("on-demand-lacks"), "256 slot-seconds a MiB (1 job)");
  const Json split = asked("plan", job(257, R"("team":"a")"), {"--split-by", "team"})["split"];
  CHECK(split["groups.0.reserved"].flag());
}

TEST_CASE("a continuous query runs to the end of its export, on Enterprise alone") {
  // It has held 50 slots for the 20 days before the other jobs, and for the 10 days that they span.
  const std::string jobs =
      history_of({{.start = 0}, {.start = 5 * day_s}, {.start = 10 * day_s - 1}}) +
      fmt::format(R"({{"job_id":"c","state":"RUNNING","continuous":true,"start_ms":{:.0f},)"
                  R"("end_ms":null,"total_slot_ms":{:.0f}}})",
                  (monday_s - 20 * day_s) * 1000, 50 * 30 * day_s * 1000);
  const Json plan = ask({"plan", "-"}, jobs);
  CHECK(plan["best.edition"].text() == "enterprise");
  CHECK(plan["best.cost"].number() == near(50 * 240 * 0.06, 1e-3));
  CHECK_CONTAINS(plan.note("on-demand-lacks"), "continuous queries");
  CHECK(run_program({"bill", "-", "--scenario", "on-demand", "--budget", "1e6"}, jobs).code == 3);
}

TEST_CASE("Standard lacks row-level security, index upkeep and change data capture") {
  const std::string base = history_of({scan});
  CHECK(best_edition(base) == "standard");
  for (const char* more : {R"("statement_type":"CREATE_ROW_ACCESS_POLICY")",
                           R"("statement_type":"ALTER_MATERIALIZED_VIEW")"}) {
    CHECK(best_edition(base + job_line({.billed = 0, .more = more}, 1)) == "enterprise");
  }
  for (const char* id : {"search_index_a1", "queueworker_cdc_background_merge_1"}) {
    CHECK(best_edition(base + replaced(job_line({.billed = 0}, 1), "j1", id)) == "enterprise");
  }
  const MadeJob blanked{.billed = -1, .more = R"("statement_type":"SELECT")"};
  CHECK(best_edition(base + job_line(blanked, 1)) == "enterprise");
}

TEST_CASE("a maximum above the location's default quota is named") {
  const auto in = [](const char* location) {
    return std::vector<MadeJob>{
        {0, hour_s, 1500, 1000 * tib, fmt::format(R"("location":"{}")", location)}};
  };
  CHECK(asked("plan", in("us")).note("slot-quota").empty());
  CHECK(asked("plan", in("europe-west1"))["best.above_default_quota"].flag());
  CHECK_CONTAINS(said("plan", in("europe-west1")), "default quota of 1,000 slots");
  CHECK_CONTAINS(said("bill", in("europe-west1")), "default quota of 1,000 slots");
}

}  // namespace bqworth::test
