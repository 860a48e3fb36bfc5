// Supporting evidence and signs of unsound measurement. All runs here are synthetic.
#include <fmt/core.h>

#include <array>
#include <cmath>

#include "support/program.hpp"

namespace bqworth::test {
namespace {

// One run a minute, of the variants that `order` spells, each taking 1000 * effect(place) slot-ms.
Json compared_in_order(std::string_view order, double (*effect)(int)) {
  std::string csv = "variant,start_time,slot_ms\n";
  for (int place = static_cast<int>(order.size()) - 1; place >= 0; --place) {
    csv += fmt::format("{},2026-03-02 10:{:02}:00,{}\n", order[place], place,
                       1000 * effect(place) + place * 7 % 11);
  }
  return ask({"compare", "-"}, csv);
}

std::string planned(const char* variant, const char* last_stage, int records) {
  return fmt::format(R"({{"variant":"{0}","slot_ms":5,"plan_steps":["S00: Input","{1}"],)"
                     R"("plan_records":[["S00: Input",{2},7,99],["{1}",7,1,{2}]]}})"
                     "\n",
                     variant, last_stage, records);
}

}  // namespace

TEST_CASE("interleaved, rotating, steady runs raise no doubt") {
  const Json result = compared_in_order("abbaabbaabbaabba", [](int) { return 1.0; });
  for (const char* id : {"not-interleaved", "position-effect", "unequal-runs", "drift", "spikes"})
    CHECK(result.note(id).empty());
}

TEST_CASE("blocks, a position effect, unequal counts and drift are each flagged") {
  CHECK_CONTAINS(compared_in_order("aaaaaabbbbbb", [](int) { return 1.0; }).note("not-interleaved"),
                 "start times");
  CHECK_CONTAINS(
      compared_in_order("abbaabbaabba", [](int place) { return place % 2 == 0 ? 1.3 : 1.0; })
          .note("position-effect"),
      "30% more");
  CHECK_CONTAINS(compared_in_order("abababaa", [](int) { return 1.0; }).note("unequal-runs"),
                 "from 3 to 5");
  CHECK_CONTAINS(compared_in_order("abababababab", [](int place) { return place < 6 ? 1.0 : 1.5; })
                     .note("drift"),
                 "50% more");
}

TEST_CASE("the ratio of medians and the rank test are taken within passes") {
  const Json evidence =
      ask({"compare", "-"}, "variant,pass,slot_ms\na,1,10\nb,1,5\na,2,100\nb,2,80\n")
          ["comparisons.0.variants.1.evidence"];
  CHECK(evidence["median_ratio.slot_ms"].number() == near(std::sqrt(0.5 * 0.8)));
  CHECK(evidence["p_value.slot_ms"].number() == near(std::erfc(1)));
  CHECK(evidence["stages"].is_null());
}

TEST_CASE("plans are compared only where each variant was stable") {
  const std::string base = planned("a", "S01: Output", 100) + planned("a", "S01: Output", 100);
  const auto second = [&](const std::string& runs) {
    return ask({"compare", "-"}, base + runs)["comparisons.0.variants.1"];
  };
  const Json fewer = second(planned("b", "S01: Output", 60) + planned("b", "S01: Output", 60));
  CHECK(fewer["evidence.stages"].text() == "identical");
  CHECK(fewer["evidence.records"].text() == "different");
  CHECK(fewer["plan.records_read"].number() == 67);
  const Json unstable = second(planned("b", "S01: Join", 100) + planned("b", "S01: Output", 100) +
                               planned("b", "S01: Join", 100));
  CHECK(unstable["evidence.stages"].text() == "not comparable");
  CHECK(unstable["evidence.records"].text() == "identical");
  CHECK(unstable["plan.stages.1"].text() == "S01: Join");
}

TEST_CASE("a plan is read from the stages of a JOBS row") {
  const Json plan = ask(
      {"compare", "-"},
      R"({"job_id":"j","total_slot_ms":"9","job_stages":[{"name":"S00: Input","records_read":"12","records_written":"3"}]})")
      ["comparisons.0.variants.0.plan"];
  CHECK(plan["stages.0"].text() == "S00: Input");
  CHECK(plan["records_read"].number() == 12);
}

TEST_CASE("the runs that would settle a verdict are those of a power calculation") {
  // Each side scatters by 20% and they differ by 10%: n = 2 * (2.8 * 0.2 / ln 0.9)^2, about 57.
  std::string csv = "variant,slot_ms\n";
  for (const double run : {70.0, 90.0, 100.0, 100.0, 110.0, 130.0})
    csv += fmt::format("a,{}\nb,{}\n", run * 36e3, run * 0.9 * 36e3);
  const Json more = ask({"compare", "-", "--set", "overhead=1"},
                        csv)["comparisons.0.variants.1.more_runs.enterprise"];
  CHECK(more["prospect"].text() == "settles");
  CHECK(more["runs"].number() / 2 + 6 == near(62, 0.2));
  CHECK(more["cost"].number() == near(more["runs"].number() / 2 * 1.9 * 0.06));
}

TEST_CASE("in a file that does not mark cache hits, runs that used nothing are left out") {
  const Json result =
      ask({"compare", "-"}, "variant,slot_ms,billed_bytes\na,100,9\na,0,0\na,100,9\nb,0,0\n");
  CHECK(result["comparisons.0.variants.0.slot_ms.value"].number() == 100);
  CHECK(result["comparisons.0.variants.1.runs"].number() == 1);
  CHECK_CONTAINS(result.note("left-out"), "1 with no slot time or bytes");
}

}  // namespace bqworth::test
