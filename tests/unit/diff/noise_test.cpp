// Whether a gate on slot time tells noise from change.
#include <fmt/core.h>

#include <cmath>

#include "support/memory_folder.hpp"
#include "support/noise.hpp"
#include "unit/diff/dbt_runs.hpp"

namespace bqworth::test {
namespace {

struct NoisyBuilds {
  int items = 20;
  int runs = 1;
  double pass_sigma = 0;  // of the load that all items of a pass share
  double factor = 1;      // on every item's true cost after the change
  double first_factor = 1;

  // Item i uses 1/i as much as the first. Each run has lognormal noise of 0.3.
  std::string side(Noise& noise, bool after) const {
    std::string csv = "name,pass,slot_ms\n";
    for (int run = 0; run < runs; ++run) {
      const double load = noise.around(1, pass_sigma);
      for (int item = 1; item <= items; ++item) {
        const double truth = 1e6 / item * (after ? factor * (item == 1 ? first_factor : 1) : 1);
        csv += fmt::format("m{},{},{:.0f}\n", item, run, noise.around(truth * load, 0.3));
      }
    }
    return csv;
  }

  double share_failing(const char* limit) const {
    constexpr int trials = 400;
    const MemoryFolder files;
    Noise noise(11);
    int failures = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const std::string before = files.write("before.csv", side(noise, false));
      const int code = run_program({"diff", before, "-", "--scenario", "enterprise", "--set",
                                    "overhead=1", "--draws", "1000", "--fail-above", limit},
                                   side(noise, true))
                           .code;
      REQUIRE(code != 2);
      failures += code == 1 ? 1 : 0;
    }
    return static_cast<double>(failures) / trials;
  }
};

}  // namespace

TEST_CASE("noise alone fails a gate of 0% about one time in twenty") {
  // Over 400 trials, a true 5% is seen as under 8.5% all but once in a thousand.
  CHECK(NoisyBuilds{20, 1}.share_failing("0%") < 0.085);
  CHECK(NoisyBuilds{5, 1}.share_failing("0%") < 0.085);
  CHECK(NoisyBuilds{1, 1}.share_failing("0%") < 0.085);
  CHECK(NoisyBuilds{20, 3}.share_failing("0%") < 0.085);
  CHECK(NoisyBuilds{20, 3, 0.3}.share_failing("0%") < 0.085);
}

TEST_CASE("a real rise in slot time fails the gate") {
  CHECK(NoisyBuilds{20, 1, 0, 1, 10}.share_failing("10%") > 0.9);
  CHECK(NoisyBuilds{20, 3, 0, 1.5}.share_failing("10%") > 0.85);
}

TEST_CASE("one model on slots is judged against assumed noise, and the report says so") {
  // Two runs differ by 0.4 * sqrt(2) on a log scale, so 10% is surely passed from
  // 1.1 * exp(1.645 * 0.566) = 2.79 times. From twice, it does not pass.
  const auto code = [](double slot_hours) {
    return gate_code({{"a"}}, {{"a", tib, slot_hours}}, {"10%"}, {"--scenario", "enterprise"});
  };
  CHECK(code(1.15) == 0);
  CHECK(code(1.99) == 0);
  CHECK(code(2.01) == 3);
  CHECK(code(2.7) == 3);
  CHECK(code(2.9) == 1);
  const Json json =
      diff_json({{"a"}}, {{"a", tib, 5}}, {"--scenario", "enterprise", "--set", "overhead=2"});
  CHECK(json["change.enterprise.value"].number() == near(4 * 2 * 0.06));
  CHECK(json["relative_change.enterprise.low"].number() ==
        near(5 * std::exp(-1.96 * 0.4 * std::sqrt(2)) - 1, 0.03));
  CHECK_CONTAINS(json.note("assumed-noise"), "assumed: about 40%");
}

TEST_CASE("a cost that is expected to more than double passes only within the limit") {
  const std::string before = "name,billed_tib\nq,1\nq,1.3\n";
  const std::string after = "name,billed_tib\nq,3\nq,6\n";
  const Gated unsure = gated(before, after);
  CHECK(unsure.code == 3);
  CHECK_CONTAINS(unsure.message(), "more runs");
  CHECK(gated(before, after, {"--fail-above", "$500"}).code == 0);
}

TEST_CASE("bytes that are above the limit in every run do not pass as noise") {
  const auto runs = [](const char* rows) {
    return std::string("name,billed_tib\nx,1\nx,1\ny,1\ny,1\n") + rows;
  };
  const std::string before = runs("q,3\nq,3.1\n");
  const std::string after = runs("q,5\nq,7\n");
  CHECK(gated(before, after).code == 3);
  CHECK_CONTAINS(gated(before, after).message(), "in every run");
  // 2 + 3.5 TiB is within 10% of 2 + 3.1.
  CHECK(gated(before, runs("q,3.5\nq,7\n")).code == 0);

  const MemoryFolder files;
  CHECK_CONTAINS(
      run_program({"diff", files.write("a.csv", before), files.write("b.csv", after)}).out, "\nq ");
}

}  // namespace bqworth::test
