#include <fmt/core.h>

#include <cmath>

#include "support/memory_folder.hpp"
#include "support/models.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

Json flip_of(const Json& scenario, std::string_view key) {
  for (int i = 0; i < scenario["flips"].size(); ++i) {
    if (scenario["flips"][i]["key"].text() == key) return scenario["flips"][i]["changes"];
  }
  throw std::runtime_error("no flip for " + std::string(key));
}

Json first_scenario(const std::string& model, Words more = {}) {
  more.insert(more.begin(), {"decide", "-"});
  return ask(more, model)["scenarios.0"];
}

}  // namespace

TEST_CASE("drivers share out the variance of the net present value") {
  // The volume is worth 12 * 1.25 a query, so the variances are (15 * 20)^2 and 100^2.
  const Json drivers = proposal(replaced(replaced(migration(), "400 /", "normal(400, 20) /"),
                                         "2000", "'normal(2000, 100)'"))["drivers"];
  CHECK(drivers[0]["name"].text() == "workload.queries");
  CHECK(drivers[0]["share"].number() == near(0.9, 1e-6));
  CHECK(drivers[1]["at_high"].number() == near(4000 - 195.9964, 1e-6));
}

TEST_CASE("each flip point is where the expected costs cross") {
  const Json scenario = first_scenario(migration());
  CHECK(flip_of(scenario, "workload.queries")["0.at"].number() == near(2000 / 15.0));
  CHECK(flip_of(scenario, "option.new.once.cost")["0.at"].number() == near(6000));
  CHECK(flip_of(scenario, "option.new.once.cost")["0.above"].text() == "old");
  CHECK(flip_of(scenario, "scenario.on-demand.price_per_tib")["0.at"].number() == near(6.25 / 3));

  const Json wide = first_scenario(wide_table());
  CHECK(flip_of(wide, "option.wide table.refresh.every")["0.at"].number() ==
        near(2179.0 / 156 / 900));
  CHECK(flip_of(wide, "option.wide table.refresh.every")["0.below"].text() == "star join");
  CHECK(flip_of(wide, "scenario.on-demand.price_per_tib").size() == 0);
}

TEST_CASE("with several options, a flip lists each change of the best") {
  const Json changes = flip_of(
      first_scenario(migration() +
                     "[[option]]\nname = 'newer'\nquery = { billed = '0.6 TiB' }\nonce = 11000"),
      "workload.queries");
  CHECK(changes.size() == 2);
  CHECK(changes["1.at"].number() == near(9000 / 15.0));
  CHECK(changes["1.below"].text() == "new");
}

TEST_CASE("for a slot price that is not known, the flip point is the answer") {
  const std::string model = wide_table() + "monthly = 1";
  const Words words{"decide", "-", "--region", "europe-west6", "--set", "overhead=2"};
  const double hours = 2 * (900 * 47632 - 730 / 24.0 * 425009) / 3.6e6;
  CHECK(flip_of(ask(words, model)["scenarios.1"], "scenario.enterprise.price_per_slot_hour")["0.at"]
            .number() == near(1 / hours));
  CHECK_CONTAINS(unwrapped(run_program(words, model).out),
                 "the best is star join below $0.0601, wide table above");
}

TEST_CASE("the meters agree at 104.17 Enterprise slot-hours a TiB, less with overhead") {
  const auto hours = [](const char* overhead) {
    return first_scenario(migration(),
                          {"--scenario", "enterprise", "--set", overhead})["slot_hours_per_tib"]
        .number();
  };
  CHECK(hours("overhead=1") == near(104.17, 1e-4));
  CHECK(hours("overhead=2") == near(6.25 / 0.12));
}

TEST_CASE("each point of a sweep is what --set gives") {
  const std::string model = replaced(wide_table(), "900", "600 to 1500");
  const Json sweep =
      first_scenario(model, {"--sweep", "option.wide table.refresh.every=6 h..1 day:4", "--sweep",
                             "workload.growth=0..40%:3"})["sweep"];
  CHECK(sweep.size() == 12);
  const Json set =
      proposal(model, "on-demand",
               {"--set", "option.wide table.refresh.every=18 h", "--set", "workload.growth=20%"});
  for (const char* figure :
       {"net_present_value.value", "net_present_value.low", "monthly_cost.high"}) {
    CHECK(sweep["7.options.1"][figure].number() == near(set[figure].number()));
  }
  CHECK(sweep["0.best"].text() == "star join");
  CHECK(sweep["11.best"].text() == "wide table");
}

TEST_CASE("a sweep takes a scenario's key, and the file's unit when its ends have none") {
  CHECK(first_scenario(migration(),
                       {"--sweep", "price_per_tib=5..10:2"})["sweep.1.options.0.monthly_cost.value"]
            .number() == near(4000));
  CHECK(first_scenario(migration(), {"--sweep", "workload.queries=10..1000:3"})["sweep.1.values.0"]
            .number() == near(100));
  CHECK_CONTAINS(refusal({"decide", "-", "--sweep", "workload.querys=1..2"}, migration()),
                 "Did you mean \"queries\"?");
  CHECK_CONTAINS(
      refusal({"decide", "-", "--sweep", "horizon=1..9:1000", "--sweep", "discount=1..2%:1000"},
              migration()),
      "at most 200,000");
}

TEST_CASE("the cash flow starts with the one-off cost and climbs by the saving") {
  const Json months = proposal(replaced(migration(), "2000", "'uniform(1000, 3000)'"), "on-demand",
                               {"--cash-flow"})["cash_flow"];
  CHECK(months.size() == 12);
  CHECK(months["0.saving"].number() == near(-1500));
  CHECK(months["1.saving"].number() == near(500));
  CHECK(months["11.so_far.value"].number() == near(4000));
  CHECK(months["11.so_far.low"].number() == near(3050, 0.005));
}

TEST_CASE("waiting time is kept apart from cash, and valued only at the user's rate") {
  const std::string model =
      replaced(replaced(migration(), "\"1 TiB\"", "'1 TiB', elapsed = '100 s'"), "\"0.8 TiB\"",
               "'0.8 TiB', elapsed = '10 s'");
  CHECK(proposal(model)["waiting_hours_saved.value"].number() == near(10));
  CHECK(proposal(model)["waiting_value.value"].is_null());
  const Json valued = proposal(model, "on-demand", {"--set", "workload.waiting_rate=60"});
  CHECK(valued["waiting_value.value"].number() == near(600));
  CHECK(valued["net_present_value.value"].number() == near(4000));
}

TEST_CASE("an unclear decision says whether more runs would help") {
  const MemoryFolder files;
  files.write("runs.csv", "variant,slot_ms\na,7e8\na,10e8\na,13e8\nb,6e8\nb,9e8\nb,12e8\n");
  const auto prospect = [&](const char* once) {
    const std::string model = fmt::format(R"(measurements = "runs.csv"
workload = {{ queries = "100 / month" }}
option = [{{ name = "a", query = {{ variant = "a" }} }}, {{ name = "b", query = {{ variant = "b" }}, once = {} }}])",
                                          once);
    return ask({"decide", files.write("m.toml", model), "--scenario",
                "enterprise"})["scenarios.0.options.1.more_runs.prospect"]
        .text();
  };
  CHECK(prospect("100") == "settles");
  CHECK(prospect("'1000 to 20000'") == "no-help");
}

TEST_CASE("an option that the edition does not allow is marked, not priced") {
  const std::string model = wide_table() + "needs = 'materialized-view'";
  const Json standard = first_scenario(model, {"--scenario", "standard"});
  CHECK(standard["best"].text() == "star join");
  CHECK(standard["options.1.monthly_cost.value"].is_null());
  CHECK_CONTAINS(run_program({"decide", "-", "--scenario", "standard"}, model).out,
                 "Standard has no materialized views");
  CHECK(first_scenario(model, {"--scenario", "enterprise"})["best"].text() == "wide table");
}

TEST_CASE("queries that an option gives no cost for are named with its verdict") {
  CHECK_CONTAINS(
      unwrapped(
          run_program({"decide", "-", "--set", "option.new.query.share=70%"}, migration()).out),
      "new gives no cost for 30% of today's queries, so they count as free");
  CHECK(!ask({"decide", "-", "--set", "option.new.query.from=2 months"}, migration())
             .note("uncovered-queries")
             .empty());
  CHECK(ask({"decide", "-"}, migration()).note("uncovered-queries").empty());
  CHECK_CONTAINS(ask({"decide", "-", "--set",
                      "option.new.query=[{ like = 'old', share = 0.7 }, { like = 'old' }]"},
                     migration())
                     .note("excess-shares"),
                 "170%");
}

}  // namespace bqworth::test
