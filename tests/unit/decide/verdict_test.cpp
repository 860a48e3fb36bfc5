// The verdict of `decide`, in the result and in the JSON. All figures are synthetic.
#include "engine/compare.hpp"
#include "engine/decide.hpp"
#include "support/memory_folder.hpp"
#include "support/models.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

// On demand the new query saves 400 * $6.25 * (1 - its TiB) a month.
Words migration_billing(const MemoryFolder& folder, const std::string& size) {
  return {"decide",     folder.write("model.toml", migration()),
          "--scenario", "on-demand",
          "--set",      "option.new.once.cost=0",
          "--set",      "option.new.query.billed=" + size};
}

Json first_verdict(Words words) { return ask(std::move(words))["scenarios"][0]["verdict"]; }

}  // namespace

TEST_CASE("the engine decides a model that is in memory") {
  Sources sources;
  sources.add("model.toml", migration());
  const DecideResult result =
      answer(DecideRequest{"model.toml", {{}, {"on-demand"}, {}, "", ""}}, sources);
  const ScenarioResult& scenario = result.scenarios.at(0);
  CHECK(scenario.verdict.action == DecideVerdict::Action::change);
  CHECK(scenario.verdict.option == 1);
  CHECK(!known(scenario.verdict.confidence));
  CHECK(scenario.options[1].proposal->net_present_value.value.count() ==
        doctest::Approx(12 * 500 - 2000));
  CHECK(saving_gate(result, Ratio(0.9)).checks.at(0).outcome == GateOutcome::passed);
}

TEST_CASE("the engine compares runs that are in memory") {
  Sources sources;
  sources.add("runs.csv", "variant,slot_ms,billed_bytes\na,9,1099511627776\nb,9,549755813888\n");
  const CompareResult result =
      answer(CompareRequest{{{"runs.csv"}}, {{}, {"on-demand"}, {}, "", ""}}, sources);
  const PricedVariant& priced = result.comparisons.at(0).variants.at(1).priced.at(0);
  CHECK(priced.verdict == Verdict::cheaper);
  CHECK(priced.saving_per_run.value.count() == doctest::Approx(6.25 / 2));
}

TEST_CASE("the JSON has the verdict that the text words") {
  struct Case {
    const char *size, *headline, *action, *option;
    double confidence;
  };
  const MemoryFolder folder;
  for (const Case& each : {
           Case{"uniform(0.4, 0.6) TiB", "Switch to new", "switch", "new", 1},
           Case{"uniform(2, 3) TiB", "Keep old", "keep", "old", 1},
           Case{"uniform(0.1, 1.1) TiB", "Probably switch to new", "unclear", "new", 0.9},
           Case{"uniform(0.9, 1.9) TiB", "Probably keep old", "unclear", "old", 0.9},
       }) {
    const Words words = migration_billing(folder, each.size);
    const Json verdict = first_verdict(words);
    CHECK_CONTAINS(run_program(words).out, each.headline);
    CHECK(verdict["action"].text() == each.action);
    CHECK(verdict["option"].text() == each.option);
    CHECK(std::abs(verdict["confidence"].number() - each.confidence) < 0.005);
  }
  const Json toss_up = first_verdict(migration_billing(folder, "uniform(0.4, 1.4) TiB"));
  CHECK(toss_up["action"].text() == "unclear");
  CHECK(toss_up["option"].is_null());
}

TEST_CASE("evidence that a note doubts gives no switch") {
  const MemoryFolder folder;
  Words words = migration_billing(folder, "0.5 TiB");
  words.insert(words.end(), {"--set", "option.new.query.share=50%"});
  CHECK(first_verdict(words)["action"].text() == "unclear");
  CHECK(first_verdict(words)["confidence"].is_null());
  CHECK_CONTAINS(run_program(words).out, "Not settled: new saves");
}

TEST_CASE("a location's own price is named in a flip point and a sweep") {
  const MemoryFolder folder;
  const Printed printed =
      run_program({"decide", folder.write("model.toml", migration()), "--scenario", "on-demand",
                   "--region", "eu", "--set", "location.eu.price_per_tib=5", "--sweep",
                   "location.eu.price_per_tib=1..3:2"});
  // 12 months * 400 queries * 0.2 TiB repay $2,000 at $2.08 a TiB.
  CHECK_CONTAINS(unwrapped(printed.out), "the price of a TiB in eu is under $2.08");
  CHECK_CONTAINS(unwrapped(printed.out), "the price of a TiB in eu Best");
}

}  // namespace bqworth::test
