// Prices in us, from Google's pricing page: $0.04 a slot-hour on Standard; $0.06 on Enterprise, or
// $0.048 and $0.036 with a commitment; $6.25 a TiB on demand.
#include <fmt/core.h>

#include <cmath>
#include <random>

#include "analysis/plan/search.hpp"
#include "unit/history/histories.hpp"

namespace bqworth::test {
namespace {

// `slots` for the first `hours` of each day, at a price on demand that rules it out.
std::vector<MadeJob> every_day(int days, double hours, double slots) {
  std::vector<MadeJob> jobs;
  jobs.reserve(static_cast<std::size_t>(days));
  for (int day = 0; day < days; ++day)
    jobs.push_back({day * day_s, hours * hour_s, slots, 1e4 * tib, ""});
  return jobs;
}

Words on_enterprise(Words options = {}) {
  options.insert(options.end(), {"--scenario", "enterprise"});
  return options;
}

double cheapest_of_all(const Demand& demand, Span period, WallTime limit) {
  double least = infinity;
  for (int maximum = 50; maximum <= 650; maximum += 50) {
    for (int baseline = 0; baseline <= maximum; baseline += 50) {
      for (int committed = 0; committed <= 650; committed += 50) {
        for (const bool fluid : {false, true}) {
          const SlotAccount slots =
              replay(demand, {baseline, maximum, committed, {}, fluid}, period);
          if (slots.delay.p95 > limit) continue;
          const double covered = committed * static_cast<double>(slots.billed.seconds()) / 3600;
          const double rest = slots.charged().in(unit::slot_hour)-covered;
          least = std::min(least, covered * 0.036 + rest * 0.06);
          if (committed == 0 && baseline == 0) least = std::min(least, rest * 0.055);
        }
      }
    }
  }
  return least;
}

}  // namespace

TEST_CASE("on small cases the search equals an exhaustive one") {
  std::mt19937 random(11);
  const Span period{1'772'452'800, 1'772'452'800 + 600};
  const std::vector<Offer> offers{{0, Rate::standard, Money(0.055) / unit::slot_hour},
                                  {1, Rate::enterprise, Money(0.06) / unit::slot_hour}};
  for (int trial = 0; trial < 60; ++trial) {
    DemandBuilder builder(period);
    for (int job = 0; job < 6; ++job) {
      const Second start = period.start + static_cast<Second>(random() % (job % 2 == 0 ? 600 : 50));
      const auto seconds = static_cast<Second>(1 + random() % (trial % 2 == 0 ? 900 : 40));
      builder.add({{start, start + seconds}, static_cast<SlotMicros>(random() % (100 * one_slot))});
    }
    const Demand demand = builder.finish();
    const WallTime limit = unit::wall_second * (trial % 3 * 10);
    const PricedReservation best =
        Search(demand, period, {limit, true}).best_of_each_kind(offers).front();
    INFO("trial ", trial);
    CHECK(best.slots.delay.p95 <= limit);
    CHECK(best.cost.count() == near(cheapest_of_all(demand, period, limit)));
  }
}

TEST_CASE("a three-year commitment pays when its slots are needed over 60% of the time") {
  const Words month = on_enterprise({"--from", "2026-01-05", "--to", "2026-02-03"});
  std::vector<MadeJob> jobs = every_day(30, 15, 100);
  const Json best = asked("plan", jobs, month)["best"];
  CHECK(best["commitment"].text() == "3y");
  CHECK(best["cost"].number() == near(100 * 720 * 0.036));
  CHECK(best["term.obligation"].number() == near(100 * 1095 * 24 * 0.036));
  CHECK(best["term.break_even_fall"].number() == near(1 - 0.6 * 24 / 15));
  CHECK(asked("plan", every_day(30, 14, 100), month)["best.committed_slots"].number() == 0);
}

TEST_CASE("a commitment takes 28 days of jobs, which --from and --to cannot stand in for") {
  CHECK(asked("plan", every_day(28, 24, 100))["best.committed_slots"].number() == 100);
  const Json shorter = asked("plan", every_day(27, 24, 100));
  CHECK(shorter["best.committed_slots"].number() == 0);
  CHECK(!shorter.note("too-short-to-commit").empty());
  CHECK(asked("plan", every_day(26, 24, 100),
              on_enterprise({"--from", "2026-01-01"}))["best.committed_slots"]
            .number() == 0);
}

TEST_CASE("the chance that a commitment loses is that of growth below its break-even") {
  // At full use, three years lose when usage averages under 60% of today's.
  double loses = -0.9;
  double wins = 0;
  for (int halving = 0; halving < 40; ++halving) {
    const double growth = (loses + wins) / 2;
    const double monthly = std::pow(1 + growth, 1.0 / 12);
    ((1 - std::pow(monthly, 36)) / (1 - monthly) / 36 < 0.6 ? loses : wins) = growth;
  }
  const Json plan =
      asked("plan", every_day(30, 24, 100), on_enterprise({"--growth", "uniform(-40, 20)%"}));
  CHECK(plan["best.commitment"].text() == "3y");
  CHECK(plan["best.term.probability_loses"].number() == near((wins + 0.4) / 0.6, 0.03));
  CHECK(plan["best_without_commitment.cost"].number() == near(100 * 720 * 0.06));
}

TEST_CASE("a commitment that is expected to lose is not advised") {
  const Words shrinking = on_enterprise({"--growth", "-70%"});
  CHECK(asked("plan", every_day(30, 24, 100), shrinking)["best.committed_slots"].number() == 0);
  CHECK_CONTAINS(said("plan", every_day(30, 24, 100), shrinking), "Do not buy");
}

TEST_CASE("--max-delay rules out a maximum that is too small") {
  // 1,000 slot-seconds at once: at 200 slots the last fifth waits four seconds.
  const std::vector<MadeJob> burst{{.slots = 1000}};
  const Json plan = asked("plan", burst, {"--max-delay", "4 s"});
  CHECK(plan["candidates"].named("standard")["max_slots"].number() == 200);
  CHECK(plan["candidates"].named("standard")["cost"].number() == near(200 * 0.04 / 60));
  CHECK(plan["best.fluid_scaling"].flag());
  CHECK(plan["best.cost"].number() == near(1000 * 0.04 / 3600));
}

TEST_CASE("on demand wins when little is read, unless bytes are hidden") {
  const MadeJob heavy{.seconds = hour_s, .slots = 500, .billed = 10 * gib};
  CHECK(asked("plan", {heavy})["best.edition"].text() == "on-demand");
  const std::vector<MadeJob> hidden{heavy, {.seconds = hour_s, .slots = 500, .billed = -1}};
  CHECK(asked("plan", hidden)["best.edition"].text() == "standard");
  CHECK_CONTAINS(said("plan", hidden), "may be cheaper");
}

TEST_CASE("Standard is not advised to a history that refreshes materialized views") {
  const std::string jobs =
      replaced(history_of({{.seconds = hour_s}}), "j0", "materialized_view_refresh_1");
  const Json plan = ask({"plan", "-"}, jobs);
  CHECK(plan["best.edition"].text() == "enterprise");
  CHECK_CONTAINS(plan.note("standard-lacks"), "materialized views");
}

TEST_CASE("a split reserves the scanners, and a group that rides in their rounding") {
  const Json split = asked("plan",
                           {{0, hour_s, 60, 100 * tib, R"("team":"scans")"},
                            {0, hour_s, 30, gib, R"("team":"rides")"},
                            {0, hour_s, 1000, 20 * gib, R"("team":"computes")"}},
                           {"--split-by", "team"})["split"];
  CHECK(split["groups"].named("rides")["reserved"].flag());
  CHECK(!split["groups"].named("computes")["reserved"].flag());
  CHECK(split["cost"].number() == near(100 * 0.04 + 20 * 6.25 / 1024));
}

TEST_CASE("among too many groups to try every split, a clear one is still found") {
  std::vector<MadeJob> jobs;
  jobs.reserve(40);
  for (int team = 0; team < 40; ++team) {
    jobs.push_back({team * hour_s, hour_s, 100, team % 4 == 0 ? 10 * tib : tib / 4,
                    fmt::format(R"("team":"{}")", team)});
  }
  CHECK(asked("plan", jobs, {"--split-by", "team"})["split.cost"].number() ==
        near(10 * 100 * 0.04 + 30 * 6.25 / 4));
}

TEST_CASE("a plan refuses what it cannot judge") {
  CHECK_CONTAINS(said("plan", {{.more = R"("location":"us")"}, {.more = R"("location":"eu")"}}),
                 "--where location=");
  CHECK_CONTAINS(said("plan", {{.more = R"("location":"europe-west6")"}}), "price_per_slot_hour");
  CHECK_CONTAINS(refusal({"plan", "-"}, "slot_ms,billed_bytes\n1,1\n"), "is missing");
  CHECK_CONTAINS(said("plan", {{}}, {"--set", "max_slots=100"}), "is for the plan to find");
}

}  // namespace bqworth::test
