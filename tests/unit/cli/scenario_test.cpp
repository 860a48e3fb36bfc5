#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "support/memory_folder.hpp"
#include "support/models.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

// One TiB, one slot-hour and one GiB a month.
constexpr const char* unit_model = R"(workload = { queries = "1 / month" }
option = [{ name = "a" }, { name = "b", query = { billed = "1 TiB", slot_ms = "1 slot-hour" } }])";

double unit_cost(const std::string& scenario, const Words& more = {}) {
  return proposal(unit_model, scenario, more)["monthly_cost.value"].number();
}

}  // namespace

TEST_CASE("the price list covers 48 locations, 18 with slots, each with a source and date") {
  const Json prices = ask({"scenarios"})["list_prices"];
  std::map<std::string, std::set<std::string>> locations;
  for (int i = 0; i < prices.size(); ++i) {
    CHECK(locations[prices[i]["rate"].text()].insert(prices[i]["location"].text()).second);
    CHECK(!prices[i]["source"].text().empty());
    CHECK(prices[i]["date"].text().starts_with("20"));
  }
  CHECK(locations["on-demand"].size() == 48);
  for (const char* rate : {"standard", "enterprise", "enterprise-plus"})
    CHECK(locations[rate].size() == 18);
  for (const char* rate :
       {"active-logical", "long-term-logical", "active-physical", "long-term-physical"})
    CHECK(std::ranges::includes(locations[rate], locations["on-demand"]));
}

TEST_CASE("list prices follow the region and the edition") {
  CHECK(unit_cost("on-demand") == 6.25);
  CHECK(unit_cost("on-demand", {"--region", "region-europe-west2"}) == 7.8125);
  CHECK(unit_cost("on-demand", {"--region", "ME-CENTRAL1"}) == 7.59375);
  CHECK(unit_cost("standard", {"--set", "overhead=1"}) == near(0.04));
  CHECK(unit_cost("enterprise", {"--region", "EU", "--set", "overhead=1"}) == near(0.066));
  CHECK(unit_cost("standard", {"--region", "asia-northeast1", "--set", "overhead=1"}) ==
        near(0.051));
  CHECK(unit_cost("enterprise-fluid", {"--set", "overhead=1"}) == near(0.06));
  CHECK(unit_cost("enterprise-plus", {"--set", "scenario.enterprise-plus.overhead=3"}) ==
        near(0.30));
}

TEST_CASE("Google's example of 1 TiB stored in us-central1 for a month is $23.552") {
  CHECK(unit_cost("on-demand", {"--region", "us-central1", "--set",
                                "option.b.storage.logical=1 TiB"}) == near(6.25 + 23.552));
}

TEST_CASE("a contract's own prices are in its currency, and list prices are converted") {
  const MemoryFolder files;
  files.write("base.toml",
              "extends = 'enterprise'\ncurrency = 'EUR'\nexchange_rate = 0.9\noverhead = 2");
  const std::string contract = files.write(
      "ours.toml", "extends = 'base.toml'\nprice_per_slot_hour = 0.05\ndiscount = '10%'");
  const Words more{"--set", "option.b.storage.logical=100 GiB", "--set", "option.b.monthly=€7"};
  CHECK(unit_cost(contract, more) == near(0.05 * 2 * 0.9 + 100 * 0.02 * 0.9 * 0.9 + 7));
  const Json result = ask({"decide", "-", "--scenario", contract}, unit_model);
  CHECK(result["scenarios.0.name"].text() == "ours");
  CHECK(result.note("assumed-overhead").empty());
  CHECK_CONTAINS(
      refusal({"decide", "-", "--scenario", contract, "--scenario", "on-demand"}, migration()),
      "currencies differ");
}

TEST_CASE("the assumed overhead is named wherever it is used") {
  CHECK_CONTAINS(ask({"decide", "-"}, unit_model).note("assumed-overhead"), "1.2 to 2.5");
  CHECK(
      ask({"decide", "-", "--scenario", "on-demand"}, unit_model).note("assumed-overhead").empty());
}

TEST_CASE("a price that is not known is never guessed") {
  const Json result = ask({"decide", "-", "--region", "europe-west6"}, unit_model);
  CHECK(result["scenarios.1.options.1.monthly_cost.value"].is_null());
  CHECK(result["scenarios.1.unpriced.0"].text() == "location.europe-west6.price_per_slot_hour");
  CHECK_CONTAINS(
      refusal({"decide", "-", "--region", "europe-west6", "--scenario", "enterprise"}, unit_model),
      "--set location.europe-west6.price_per_slot_hour=PRICE");
  CHECK_CONTAINS(refusal({"decide", "-", "--region", "europe-wets6"}, unit_model),
                 "europe-west6 is one");
  CHECK_CONTAINS(refusal({"decide", "-", "--set", "currency=EUR"}, unit_model),
                 "--set exchange_rate=RATE");
}

TEST_CASE("the starter scenario runs once its price is filled in") {
  const MemoryFolder files;
  const std::string starter = run_program({"init", "scenario", "--region", "europe-west6"}).out;
  CHECK_CONTAINS(refusal({"decide", "-", "--scenario", files.write("s.toml", starter)}, unit_model),
                 "price_per_slot_hour");
  const std::string filled =
      replaced(starter, "# price_per_slot_hour = 0.00", "price_per_slot_hour = 0.08");
  CHECK(unit_cost(files.write("s.toml", filled), {"--set", "overhead=1"}) == near(0.08));
  CHECK_CONTAINS(starter, "[location.europe-west6]");
  CHECK_CONTAINS(refusal({"init", "scenario", "--region", "europe-wets6"}), "\"europe-west6\"?");
}

TEST_CASE("a bad scenario is refused with its file, line and fix") {
  const std::array<std::array<const char*, 2>, 8> cases{{
      {"extends = 'enterprize'",
       "bad.toml:1: there is no scenario \"enterprize\". Did you mean \"enterprise\"?"},
      {"extends = 'bad.toml'", "goes in a circle"},
      {"price_per_tb = 5",
       "bad.toml:1: a scenario has no key \"price_per_tb\". Did you mean \"price_per_tib\"?"},
      {"price_per_slot_hour = 0.05", "has no extends"},
      {"discount = 10", "bad.toml:1: discount = \"10\" has no % sign"},
      {"exchange_rate = 0.9", "converts to no currency"},
      {"extends = 'standard'\nbaseline_slots = 100",
       "bad.toml:2: baseline_slots = \"100\" is not possible on Standard"},
      {"extends = 'enterprise'\nmax_slots = 120", "is not a multiple of 50"},
  }};
  const MemoryFolder files;
  for (const auto& [text, expected] : cases) {
    CHECK_CONTAINS(refusal({"scenarios", "--scenario", files.write("bad.toml", text)}), expected);
  }
  CHECK_CONTAINS(refusal({"scenarios", "--scenario", "on-demand", "--set", "overhead=2"}),
                 "has no effect on on-demand");
}

}  // namespace bqworth::test
