#include <cmath>

#include "support/models.hpp"
#include "support/program.hpp"

namespace bqworth::test {

TEST_CASE("a one-off cost is repaid by the running saving") {
  const Json option = proposal(migration());
  CHECK(option["payback_months.value"].number() == near(4));
  CHECK(option["queries_to_repay.value"].number() == near(1600));
  CHECK(option["net_present_value.value"].number() == near(12 * 500 - 2000));
  CHECK(option["monthly_cost.value"].number() == near(400 * 5));
  CHECK(proposal(replaced(migration(), "2000", "6001"))["payback_months.value"].is_null());
}

TEST_CASE("growth and discounting are effective annual rates") {
  const Json option = proposal(migration(), "on-demand",
                               {"--set", "workload.growth=50%", "--set", "discount_rate=10%"});
  double value = -2000;
  for (int m = 1; m <= 12; ++m)
    value += 500 * std::pow(1.5, (m - 1) / 12.0) / std::pow(1.1, m / 12.0);
  CHECK(option["net_present_value.value"].number() == near(value));
  const double step = std::pow(1.5, 1 / 12.0);
  const double owed = 4 - (1 + step + step * step);  // in first months' savings
  CHECK(option["payback_months.value"].number() == near(3 + owed / std::pow(step, 3)));
  CHECK(option["queries_to_repay.value"].number() == near(1600));
}

TEST_CASE("from and until switch an item on and off, within a month too") {
  const Json option = proposal(migration() + R"(monthly = [{ cost = 1000, until = "1.5 months" },
    { cost = 10, from = "11 months" }])");
  CHECK(option["monthly_cost.value"].number() == near(3000));
  CHECK(option["net_present_value.value"].number() == near(6000 - 2000 - 1500 - 10));
  CHECK(option["payback_months.value"].number() == near(7));
}

TEST_CASE("a later one-off cost is discounted, and one past the horizon is not paid") {
  const auto value = [](const char* from) {
    return proposal(migration(), "on-demand",
                    {"--set", "discount_rate=21%", "--set",
                     std::string("option.new.once.from=") + from})["net_present_value.value"]
        .number();
  };
  CHECK(value("6 months") - value("0") == near(2000 - 2000 / 1.1));
  CHECK(value("2 years") - value("0") == near(2000));
}

TEST_CASE("an uncertain horizon is averaged over") {
  const Json option =
      proposal(migration(), "on-demand", {"--set", "horizon=uniform(6, 18) months"});
  CHECK(option["net_present_value.value"].number() == near(12 * 500 - 2000, 1e-4));
  CHECK(option["net_present_value.low"].number() == near(6.3 * 500 - 2000, 0.01));
  CHECK(option["payback_months.value"].number() == near(4));
}

TEST_CASE("an uncertain refresh interval costs the mean of its frequency") {
  const Json option = proposal(replaced(wide_table(), "1 day", "uniform(1, 3) days"));
  CHECK(option["lines"].named("refresh")["cost"].number() ==
        near(2179 * mib / tib * 6.25 * 730 / 24 * std::log(3) / 2, 1e-4));
}

TEST_CASE("the bands of a lognormal volume are its own ends") {
  const Json option = proposal(replaced(migration(), "400 / month", "100 to 1600 / month"),
                               "on-demand", {"--confidence", "90%"});
  const double sigma = std::log(16) / (2 * 1.6448536269514722);
  CHECK(option["monthly_cost.value"].number() == near(5 * 400 * std::exp(sigma * sigma / 2)));
  CHECK(option["monthly_cost.low"].number() == near(500, 0.02));
  CHECK(option["monthly_cost.high"].number() == near(8000, 0.02));
  CHECK(option["payback_months.low"].number() == near(1, 0.02));
  CHECK(option["payback_months.high"].is_null());
  // It saves above 400 / 3 queries a month.
  CHECK(option["probability_saves"].number() ==
        near(std::erfc(-std::log(3) / sigma / std::sqrt(2)) / 2, 0.005));
}

TEST_CASE("every use of a named input is the same draw") {
  const std::string options = R"(
option = [{ name = "a", once = { hours = 10, hourly_rate = RATE } },
          { name = "b", once = { hours = 9, hourly_rate = RATE } }]
workload = { queries = "1 / month" }
inputs = { rate = 'uniform(50, 150)' })";
  const auto with = [&](const char* rate) {
    return proposal(replaced(replaced(options, "RATE", rate), "RATE", rate));
  };
  CHECK(with("'rate'")["net_present_value.low"].number() == near(52.5, 0.01));
  CHECK(with("'uniform(50, 150)'")["net_present_value.low"].number() < 0);
}

TEST_CASE("the lines are quantity times rate, and add up to the monthly cost") {
  const Json option = proposal(
      wide_table() +
          "storage = { logical = '1 to 4 GB' }\n"
          "monthly = { cost = '$120 / year', hours = 2, hourly_rate = '80 to 120' }\nonce = 70",
      "enterprise");
  double total = 0;
  for (int i = 0; i < option["lines"].size(); ++i) {
    const Json line = option["lines"][i];
    CHECK(line["quantity"].number() * line["rate"].number() == near(line["cost"].number()));
    total += line["cost"].number();
  }
  CHECK(option["lines"].size() == 5);
  CHECK(option["lines"].named("monthly")["cost"].number() == near(10));
  CHECK(total == near(option["monthly_cost.value"].number()));
}

TEST_CASE("under physical billing a daily rebuild holds 15 copies") {
  const std::string model =
      wide_table() +
      "storage = [{ logical = '9 GiB', physical = '1 GiB' }, { physical = '2 GiB' }]";
  const auto storage = [&](Words more) {
    more.insert(more.end(), {"--set", "storage_billing=physical"});
    return proposal(model, "on-demand", more)["monthly_cost.value"].number() -
           proposal(wide_table())["monthly_cost.value"].number();
  };
  CHECK(storage({}) == near((15 + 2) * 0.04));
  CHECK(storage({"--set", "time_travel=2 days"}) == near((10 + 2) * 0.04));
  CHECK(storage({"--set", "option.wide table.storage.1.rewritten=50%"}) == near((8 + 2) * 0.04));
}

TEST_CASE("a meter that was not given is unknown, not zero") {
  const std::string model = replaced(wide_table(), "slot_ms = 6017, ", "");
  const Json scenario = ask({"decide", "-"}, model)["scenarios"].named("enterprise");
  CHECK(scenario["best"].is_null());
  for (const char* result : {"monthly_cost.value", "net_present_value.value", "break_even.pays",
                             "break_even.probability_never", "probability_saves"}) {
    CHECK(scenario["options.1"][result].is_null());
  }
  CHECK_CONTAINS(unwrapped(run_program({"decide", "-"}, model).out),
                 "option.wide table.query.slot_ms is not given");
}

TEST_CASE("the best of several options has the highest expected value") {
  const std::string model = migration() + R"([[option]]
name = "newer"
query = { billed = "0.5 TiB", slot_ms = 2000 }
once = 9000
[[option]]
name = "newest"
query = { billed = "0.4 TiB", slot_ms = 2000 }
once = 15000)";
  const Json scenarios = ask({"decide", "-"}, model)["scenarios"];
  CHECK(scenarios[0]["best"].text() == "newer");
  CHECK(scenarios[1]["best"].text() == "old");
}

TEST_CASE("the copies that a refresh leaves are billed while both it and the storage last") {
  // 1,000 GiB cost $40 a month, and a daily rebuild holds 14 more copies.
  const auto cost = [](const std::string& refresh, const std::string& storage) {
    const std::string model =
        "workload.queries = '1 / month'\n[[option]]\nname = 'a'\n[[option]]\nname = 'b'\nrefresh "
        "= " +
        refresh + "\nstorage = { physical = '1000 GiB', " + storage + " }";
    return -proposal(model, "on-demand",
                     {"--set", "storage_billing=physical"})["net_present_value.value"]
                .number();
  };
  const std::string daily = "{ billed = 0, every = '1 day', ";
  CHECK(cost(daily + "until = '1 month' }", "until = '30 months'") == near(24 * 40 + 14 * 40));
  CHECK(cost(daily + "until = '9 months' }", "until = '2 months'") == near(2 * 15 * 40));
  CHECK(cost(daily + "from = '23 months' }", "from = '20 months'") == near(4 * 40 + 14 * 40));
  CHECK(cost(daily + "until = '2 months' }", "from = '20 months'") == near(4 * 40));
  CHECK(cost(daily + "until = '1 month' }", "kept = '1 day', until = '30 months'") == near(40));
  CHECK(
      cost("[" + daily + "until = '1 month' }, { billed = 0, every = '7 days', from = '1 month' }]",
           "name = 't'") == near(24 * 40 + 14 * 40 + 23 * 2 * 40));
}

}  // namespace bqworth::test
