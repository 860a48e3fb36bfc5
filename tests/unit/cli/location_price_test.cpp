// List prices: a TiB is $6.25 in us and $8.75 in europe-west6; an Enterprise slot-hour is $0.06 in
// us, and not known in europe-west6. Jobs and the user's own prices are synthetic.
#include <fmt/core.h>

#include "input/scenario/load_scenarios.hpp"
#include "input/scenario/price_file.hpp"
#include "pricing/price_account.hpp"
#include "report/flags.hpp"
#include "support/memory_folder.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

constexpr const char* zurich_slots = "location.europe-west6.price_per_slot_hour";

// In us and in one other location, a job of an hour on 100 slots that bills a TiB.
std::string jobs_in_us_and(const std::string& other) {
  std::string csv = "job_id,location,start_time,end_time,total_slot_ms,total_bytes_billed\n";
  for (const std::string& location : {std::string("us"), other}) {
    csv += fmt::format("{0},{0},2026-03-02T00:00:00.000Z,2026-03-02T01:00:00.000Z,360000000,{1}\n",
                       location, tib);
  }
  return csv;
}

double two_place_cost(const std::string& scenario, const Words& settings,
                      const std::string& other = "europe-west6") {
  Words words{"bill", "-", "--scenario", scenario};
  for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
  return ask(words, jobs_in_us_and(other))["scenarios.0.cost"].number();
}

std::string refused_setting(const std::string& setting) {
  return refusal({"scenarios", "--scenario", "enterprise", "--set", setting});
}

// What `bill --current` prices a built-in scenario at, beside these scenarios and overrides.
struct HeldBeside {
  std::vector<Scenario> in_use;
  Scenario held;

  HeldBeside(const std::string& name, const Words& scenarios, const Words& settings) {
    ScenarioRequest request;
    request.defaults = scenarios;
    for (const std::string& setting : settings)
      request.overrides.push_back(Override::parse(setting));
    Sources sources;
    MemoryFolder::add_all_to(sources);
    in_use = load_scenarios(request, sources);
    held = load_held_scenario({Setting::Kind::value, "", name, {}, {}}, request, in_use, sources);
  }

  double price(const char* location) const {
    const PriceList prices = builtin_price_list();
    Graph graph;
    return at_means(Rates(held, prices, graph).charge(held.compute, 1, location).price.count());
  }
  std::string advice_for_zurich() const {
    PriceAccount account{held, {}};
    account.used.missing.emplace(held.compute, "europe-west6");
    return spelled(account.fix(builtin_price_list()));
  }
};

}  // namespace

TEST_CASE("a price for one location leaves the others, however the location is spelt") {
  for (const char* key : {zurich_slots, "location.EUROPE-West6.price_per_slot_hour",
                          "location.region-europe-west6.price_per_slot_hour",
                          "scenario.enterprise.location.Europe-West6.price_per_slot_hour"}) {
    CHECK(two_place_cost("enterprise", {std::string(key) + "=0.09"}) == near(6 + 9));
  }
  CHECK(two_place_cost("on-demand", {"location.US.price_per_tib=5"}) == near(5 + 8.75));
}

TEST_CASE("a location's price wins over the price for every location, in either order") {
  const std::string local = "location.us.price_per_tib=5";
  CHECK(two_place_cost("on-demand", {local, "price_per_tib=7"}) == near(5 + 7));
  CHECK(two_place_cost("on-demand", {"price_per_tib=7", local}) == near(5 + 7));
  CHECK(two_place_cost("on-demand", {local, "discount=10%"}) == near((5 + 8.75) * 0.9));
}

TEST_CASE("tables of locations merge through extends and --set") {
  const MemoryFolder files;
  files.write("base.toml",
              "[location.US]\nprice_per_tib = 5\n"
              "[location.region-europe-west6]\nprice_per_tib = 7");
  const std::string ours =
      files.write("ours.toml", "extends = 'base.toml'\n[location.us]\nprice_per_tib = 4");
  CHECK(two_place_cost(ours, {}) == near(4 + 7));
  CHECK(two_place_cost(ours, {"location.Europe-West6.price_per_tib=6"}) == near(4 + 6));

  const auto refused_file = [&](const char* text) {
    return refusal({"scenarios", "--scenario", files.write("bad.toml", text)});
  };
  CHECK_CONTAINS(
      refused_file("extends = 'base.toml'\ncurrency = 'EUR'\nlocation.us.price_per_tib = 4"),
      "Give location.europe-west6.price_per_tib in this file too");
  CHECK_CONTAINS(refused_file("location.eu.price_per_slot_hour = 0.05"), "has no extends");
  CHECK_CONTAINS(refused_file("[location.eu]\n[location.EU]"), "spelt in two ways");
  CHECK_CONTAINS(refused_file("\n[location.europe-wset6]"), "bad.toml:2: there is no location");
}

TEST_CASE("a location's price may be a range, and a sweep of the general price leaves it") {
  const std::string model = R"(workload = { queries = "1 / month" }
option = [{ name = "a" }, { name = "b", query = { billed = "1 TiB" } }])";
  const Json local = proposal(model, "on-demand", {"--set", "location.us.price_per_tib=4 to 6"});
  const Json general = proposal(model, "on-demand", {"--set", "price_per_tib=4 to 6"});
  for (const char* field : {"monthly_cost.value", "monthly_cost.low", "monthly_cost.high"})
    CHECK(local[field].number() == near(general[field].number(), 0.01));
  CHECK(local["monthly_cost.high"].number() > 5.9);

  Scenario scenario = HeldBeside("on-demand", {"on-demand"}, {"location.us.price_per_tib=5"}).held;
  const PriceList prices = builtin_price_list();
  Graph graph(Pins{{scenario.path_of("price_per_tib"), 9}});
  Rates rates(scenario, prices, graph);
  CHECK(at_means(rates.charge(Rate::on_demand, 1, "us").price.count()) == 5);
  CHECK(at_means(rates.charge(Rate::on_demand, 1, "eu").price.count()) == 9);
}

TEST_CASE("a misspelt location or key is refused with a suggestion") {
  for (const char* name : {"europe-wets6", "europe-west66", "europe-west-6", "eurpoe-west6"}) {
    CHECK_CONTAINS(refused_setting(fmt::format("location.{}.price_per_slot_hour=1", name)),
                   "Did you mean \"europe-west6\"?");
  }
  CHECK_CONTAINS(refused_setting("location.zurich.price_per_slot_hour=1"), "there is no location");
  CHECK_CONTAINS(refused_setting("location.eu.price_per_slothour=1"), "\"price_per_slot_hour\"?");
  CHECK_CONTAINS(refused_setting("location.eu.storage.active_logicl=1"), "\"active_logical\"?");
  CHECK_CONTAINS(refused_setting("location.eu.discount=5%"), "a location has no key");
  CHECK_CONTAINS(refused_setting("location.price_per_slot_hour=1"), "names no location");
  CHECK_CONTAINS(refused_setting("location=eu"), "choose where work runs with region");
  CHECK_CONTAINS(refused_setting("location.eu.price_per_tib=1"), "has no effect on enterprise");
}

TEST_CASE("a location that the list lacks can be priced, and is named when nothing ran there") {
  for (const std::string name : {"europe-west15", "aws-us-east-1", "azure-eastus2"}) {
    const std::string key = "location." + name + ".price_per_tib";
    CHECK_CONTAINS(refusal({"bill", "-", "--scenario", "on-demand"}, jobs_in_us_and(name)),
                   "Give yours with --set " + key + "=PRICE.");
    CHECK(two_place_cost("on-demand", {key + "=9"}, name) == near(6.25 + 9));
    CHECK_CONTAINS(ask({"bill", "-", "--set", key + "=9"}, jobs_in_us_and("eu")).note("unused-key"),
                   name);
  }
}

TEST_CASE("beside other editions, a slot price names its own, and so does the advice") {
  const std::string jobs = jobs_in_us_and("europe-west6");
  const std::string bare = zurich_slots;
  CHECK_CONTAINS(refusal({"bill", "-", "--set", bare + "=0.09"}, jobs),
                 "Write scenario.enterprise." + bare);
  CHECK_CONTAINS(refusal({"bill", "-", "--scenario", "standard", "--scenario", "enterprise"}, jobs),
                 fmt::format("Give yours with --set scenario.standard.{0}=PRICE --set "
                             "scenario.enterprise.{0}=PRICE.",
                             bare));
  const Json result = ask({"bill", "-", "--set", "scenario.enterprise." + bare + "=0.09"}, jobs);
  CHECK(result["scenarios"].named("enterprise")["cost"].number() == near(6 + 9));
  CHECK_CONTAINS(result.note("unpriced"), "standard, enterprise-fluid and enterprise-plus are");
  CHECK_CONTAINS(result.note("unpriced"), "--set scenario.enterprise-plus." + bare + "=PRICE");
}

TEST_CASE("a scenario's name stays one word in the advice") {
  const MemoryFolder files;
  const std::string ours = files.write("s.toml", "name = \"Bo's; deal\"\nextends = 'enterprise'");
  CHECK_CONTAINS(
      refusal({"bill", "-", "--scenario", ours, "--scenario", "standard"},
              jobs_in_us_and("europe-west6")),
      R"(--set 'scenario.Bo'\''s; deal.location.europe-west6.price_per_slot_hour=PRICE')");
}

TEST_CASE("scenarios lists the prices of single locations, and asks for the missing ones") {
  const Json shown = ask({"scenarios", "--scenario", "on-demand", "--set",
                          "location.EU.storage.active_physical=0.03"})["scenarios.0.prices.5"];
  CHECK(shown["key"].text() == "location.eu.storage.active_physical");
  CHECK(shown["price"].number() == 0.03);
  CHECK_CONTAINS(ask({"scenarios", "--region", "europe-west6"}).note("unpriced"),
                 std::string("--set scenario.standard.") + zurich_slots);
}

TEST_CASE("what is held today takes the user's prices for its edition, and no what-if") {
  const Words all{"on-demand", "standard", "enterprise"};
  const HeldBeside given(
      "enterprise-fluid", all,
      {std::string("scenario.enterprise.") + zurich_slots + "=0.09",
       "scenario.standard.price_per_slot_hour=0.01", "price_per_tib=5", "discount=10%",
       "max_slots=100", "scenario.enterprise.baseline_slots=50"});
  CHECK(given.price("europe-west6") == near(0.09 * 0.9));
  CHECK(given.price("us") == near(0.06 * 0.9));
  CHECK(given.held.reservation.maximum == 2000);
  CHECK(given.held.reservation.baseline == 0);
  CHECK(given.held.notes.empty());
  // One draw of the price serves both today and the alternative.
  CHECK(given.held.location_price(Rate::enterprise, "europe-west6")->path ==
        given.in_use[2].location_price(Rate::enterprise, "europe-west6")->path);

  CHECK(HeldBeside("enterprise", {"standard"}, {"price_per_slot_hour=0.01"}).price("us") == 0.06);
  CHECK(HeldBeside("enterprise", all, {"currency=EUR", "exchange_rate=0.5"}).price("us") == 0.03);
  CHECK(HeldBeside("enterprise-fluid", all, {}).advice_for_zurich() ==
        fmt::format("Give yours with --set scenario.enterprise.{}=PRICE.", zurich_slots));
  CHECK_CONTAINS(HeldBeside("enterprise", {"on-demand"}, {}).advice_for_zurich(),
                 "--scenario enterprise --set scenario.enterprise.location.");
}

}  // namespace bqworth::test
