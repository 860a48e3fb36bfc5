// The engine answers a question about files in memory, without the command line.
#include "engine/bill.hpp"
#include "engine/plan.hpp"
#include "unit/history/histories.hpp"

namespace bqworth::test {

TEST_CASE("a bill and a plan hold their verdicts") {
  // A nightly hour of 100 slots and 1 TiB costs $6.25 on demand, and $4 on Standard.
  std::vector<MadeJob> nights;
  nights.reserve(7);
  for (int night = 0; night < 7; ++night)
    nights.push_back({night * day_s, hour_s, 100, tib, R"("reservation_id":null)"});
  Sources sources;
  sources.add("exports/jobs.jsonl", history_of(nights));
  const HistoryRequest history{{{"exports"}}};

  const BillResult billed = answer(BillRequest{history}, sources);
  CHECK(billed.verdict.kind == BillVerdict::Kind::cheapest);
  CHECK(billed.verdict.way->name == "standard");
  CHECK(billed.verdict.saving.count() == near(7 * (6.25 - 4)));
  CHECK(billed.verdict.sure);
  CHECK(sources.opened() == Words{"exports/jobs.jsonl"});

  const PlanResult planned = answer(PlanRequest{history}, sources);
  CHECK(planned.plan.standing == AgainstOnDemand::cheaper);
  CHECK(planned.plan.candidates[planned.plan.best].cost.count() == near(7 * 4));
}

}  // namespace bqworth::test
