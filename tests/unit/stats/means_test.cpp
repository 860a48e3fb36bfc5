#include "stats/means.hpp"

#include <array>
#include <cmath>

#include "stats/order.hpp"
#include "support/program.hpp"

namespace bqworth::test {

TEST_CASE("a pooled mean has the textbook standard error") {
  const MeanEstimate estimate = pooled_mean(std::array{2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0});
  CHECK(estimate.mean == 5);
  CHECK(estimate.standard_error == near(std::sqrt(32.0 / 7 / 8)));
  CHECK(estimate.degrees_of_freedom == 7);
}

TEST_CASE("a constant sample is exact") {
  CHECK(pooled_mean(std::array{0.1, 0.1, 0.1}).distribution() == Distribution::exact(0.1));
}

TEST_CASE("with one run a pass, the ratio's error is that of a paired t-test") {
  // Relative to their means of 100 and 50, the runs differ by -0.1, 0 and 0.1.
  const auto means = means_within_passes({{{95}, {100}, {105}}, {{52.5}, {50}, {47.5}}});
  const double error = std::hypot(means[0].standard_error / 100, means[1].standard_error / 50);
  CHECK(error == near(0.1 / std::sqrt(3)));
  CHECK(means[0].degrees_of_freedom == 2);
}

TEST_CASE("a total's degrees of freedom are Welch and Satterthwaite's") {
  const MeanEstimate total =
      total_of(std::array{WeightedMean{1, {10, 3, 4}}, WeightedMean{2, {5, 2, 8}}});
  CHECK(total.mean == 20);
  CHECK(total.standard_error == 5);
  CHECK(total.degrees_of_freedom == near(625 / (81.0 / 4 + 256.0 / 8)));
}

TEST_CASE("percentiles interpolate between runs") {
  const std::array runs{10.0, 20.0, 30.0, 50.0};
  CHECK(percentile(runs, 0.5) == 25);
  CHECK(percentile(runs, 0.95) == near(47));
}

TEST_CASE("a spike is one run far from the rest, not wide scatter") {
  CHECK(has_spike(std::array{95.0, 98.0, 100.0, 104.0, 110.0, 400.0}));
  CHECK(!has_spike(std::array{30.0, 60.0, 100.0, 140.0, 220.0, 400.0}));
}

}  // namespace bqworth::test
