#include <fmt/core.h>

#include "support/models.hpp"
#include "support/program.hpp"

namespace bqworth::test {

TEST_CASE("the published break-evens are 14.0 queries a rebuild on demand and 8.9 on slots") {
  CHECK(proposal(wide_table())["break_even.queries_per_refresh.value"].number() ==
        near(2179.0 / 156));
  const Json slots = proposal(wide_table(), "enterprise")["break_even.queries_per_refresh"];
  // The overhead is the same draw on both sides, so it cancels.
  for (const char* end : {"value", "low", "high"})
    CHECK(slots[end].number() == near(425009.0 / 47632));
}

TEST_CASE("at the break-even volume the net present value is zero") {
  const std::string model =
      "discount_rate = '8%'\n" +
      replaced(wide_table(), "[workload]", "[workload]\ngrowth = '10% to 30%'") +
      "storage = { logical = '2 GiB', growth = '50%' }\nonce = { cost = '2 to 9', from = '2 "
      "months' }\n"
      "monthly = { cost = 0.1, until = '6.5 months' }";
  for (const char* scenario : {"on-demand", "enterprise"}) {
    const double volume = proposal(model, scenario)["break_even.queries_per_month.value"].number();
    const auto value_at = [&](double queries) {
      return proposal(model, scenario,
                      {"--set", fmt::format("workload.queries={} / month",
                                            queries)})["net_present_value.value"]
          .number();
    };
    CHECK(std::abs(value_at(volume)) < 1e-9);
    CHECK(value_at(volume * 1.01) > 0);
    CHECK(value_at(volume * 0.99) < 0);
  }
}

TEST_CASE("at the break-even a refresh, both options cost the same") {
  const std::string model =
      replaced(wide_table(), "[[option]]\nname = \"wide",
               "refresh = { billed = '60 MiB', every = '4 queries' }\n[[option]]\nname = \"wide") +
      "storage = { logical = '2.152 GiB' }";
  const double per_day = proposal(model)["break_even.queries_per_refresh.value"].number();
  const Json options = ask({"decide", "-", "--scenario", "on-demand", "--set",
                            fmt::format("workload.queries={} / day", per_day)},
                           model)["scenarios.0.options"];
  CHECK(options[0]["monthly_cost.value"].number() ==
        near(options[1]["monthly_cost.value"].number()));
}

TEST_CASE("an option with dearer queries and no fixed cost pays only below some volume") {
  const std::string model = R"(workload = { queries = "10 / month" }
[[option]]
name = "view"
query = { billed = "0.2 TiB" }
monthly = 100
[[option]]
name = "no view"
query = { billed = "1 TiB" })";
  const Json even = proposal(model)["break_even"];
  CHECK(even["pays"].text() == "below");
  CHECK(even["queries_per_month.value"].number() == near(100 / (0.8 * 6.25)));
  CHECK(even["queries_per_refresh.value"].is_null());
  CHECK_CONTAINS(unwrapped(run_program({"decide", "-"}, model).out),
                 "pays only below 20 queries a month; you run 10");

  // Draws in which no volume pays count as zero.
  const Json unsure = proposal(model + "\nmonthly = 'uniform(0, 160)'")["break_even"];
  CHECK(unsure["probability_never"].number() == near(60.0 / 160, 0.02));
  CHECK(unsure["queries_per_month.low"].number() == 0);
}

TEST_CASE("a saving without a fixed cost always pays") {
  const Json option = proposal(replaced(migration(), "once = { cost = 2000 }", ""));
  CHECK(option["break_even.pays"].text() == "always");
  CHECK(option["break_even.queries_per_month.value"].number() == 0);
  CHECK(option["payback_months.value"].number() == 0);
}

TEST_CASE("no saving never pays, and neither does a tie") {
  const Json none = proposal(migration(), "enterprise");
  CHECK(none["break_even.pays"].text() == "never");
  CHECK(none["break_even.probability_never"].number() == 1);
  CHECK(none["break_even.queries_per_month.value"].is_null());
  CHECK(none["payback_months.value"].is_null());

  const Json tie = proposal(R"(workload = { queries = "10 to 90 / month" }
option = [{ name = "a", query = { billed = "0.7 GiB" } },
  { name = "b", query = [{ billed = "0.7 GiB", share = "10%" }, { billed = "0.7 GiB", share = "90%" }] }])");
  CHECK(tie["break_even.pays"].text() == "never");
  CHECK(tie["net_present_value.value"].number() == 0);
  CHECK(tie["probability_saves"].number() == 0);
}

TEST_CASE("a saving inside the noise has a break-even without an upper end") {
  const std::string model = replaced(migration(), "0.8 TiB", "uniform(0.7, 1.1) TiB");
  const Json option = proposal(model);
  CHECK(option["break_even.queries_per_month.value"].number() == near(2000 / (12 * 0.1 * 6.25)));
  CHECK(option["break_even.queries_per_month.high"].is_null());
  CHECK(option["break_even.probability_never"].number() == near(0.25, 0.02));
  // It saves when 400 * 12 * 6.25 * (1 - size) > 2000.
  CHECK(option["probability_saves"].number() == near((0.3 - 2000 / 30000.0) / 0.4, 0.01));
  CHECK_CONTAINS(run_program({"decide", "-"}, model).out, "Unclear: on average");
}

TEST_CASE("a temp table built once for N reads breaks even in reads, at any volume") {
  const std::string model = R"(workload = { queries = "3000 / month" }
[[option]]
name = "cte"
query = { slot_ms = 6440, billed = "0 MiB" }
refresh = { slot_ms = 21589, billed = "348 MiB", every = "3 queries" }
[[option]]
name = "temp table"
query = { slot_ms = 89, billed = "24 MiB" }
refresh = { slot_ms = 51918, billed = "348 MiB", every = "3 queries" }
)";
  const Json three = proposal(model, "enterprise");
  CHECK(three["break_even.queries_per_refresh.value"].number() == near(30329.0 / 6351));
  CHECK(three["break_even.pays"].text() == "never");
  const std::string five =
      replaced(replaced(model, "3 queries", "5 reads"), "3 queries", "5 reads");
  CHECK(proposal(five, "enterprise")["break_even.pays"].text() == "always");

  const double kept = 73 * 0.02 * 24 / 730;  // dollars a build
  const Json stored = proposal(model + "storage = { logical = '73 GiB', kept = '24 h' }",
                               "enterprise", {"--set", "overhead=1"});
  CHECK(stored["break_even.queries_per_refresh.value"].number() ==
        near((30329 + kept / 0.06 * 3.6e6) / 6351));
  CHECK(stored["lines"].named("storage")["cost"].number() == near(1000 * kept));
}

TEST_CASE("without a volume the break-even is still known") {
  const Json option = proposal(replaced(wide_table(), "queries = \"900 / month\"", ""));
  CHECK(option["break_even.queries_per_month.value"].number() == near(2179.0 / 156 * 730 / 24));
  CHECK(option["monthly_cost.value"].is_null());
  CHECK(option["missing.0"].text() == "workload.queries");
}

}  // namespace bqworth::test
