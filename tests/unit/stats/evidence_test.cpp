// Drivers, fitted lines and rank tests, against closed forms and published tables.
#include <array>
#include <cmath>
#include <numeric>

#include "stats/drivers.hpp"
#include "stats/line_fit.hpp"
#include "stats/rank_test.hpp"
#include "support/noise.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

// Two sets without ties in which the first is above the second in `u` pairs.
Stratum with_u(int m, int n, int u) {
  Stratum stratum;
  for (int j = 0; j < n; ++j) stratum.second.push_back(j + 1);
  for (int i = 0; i < m; ++i) {
    const int above = std::min(u, n);
    stratum.first.push_back(above + 0.5 - i * 1e-3);
    u -= above;
  }
  return stratum;
}

double p_of(const Stratum& stratum) { return rank_test({&stratum, 1}); }

}  // namespace

TEST_CASE("in a sum, each input's share is its part of the variance") {
  Graph graph;
  const Formula sum = 2 * graph.input("a", Distribution::normal(5, 1)) -
                      graph.input("b", Distribution::uniform(0, 12));
  const std::vector<Driver> drivers = drivers_of(sum, 0.9);
  CHECK(drivers[0].stream == "b");
  CHECK(drivers[0].share == near(12.0 / 16, 1e-6));
  CHECK(drivers[0].at_low == near(10 - 0.6));
  CHECK(drivers[0].at_high == near(10 - 11.4));
}

TEST_CASE("shares hold for heavy tails, and for a measurement of two runs") {
  // In a product of unit-mean factors, a main effect is the factor's own variance.
  Graph graph;
  const double sigma = std::log(1000) / (2 * 1.6448536269514722);
  const Formula product = graph.input("wide", Distribution::range(1, 1000)) *
                          graph.input("runs", Distribution::measured_mean(7, 0.8, 1));
  CHECK(drivers_of(product, 0.95)[1].share ==
        near(0.64 / (0.64 + std::expm1(sigma * sigma)), 1e-3));
}

TEST_CASE("an input that is not linear has the variance of its own curve") {
  // For U uniform on 1 to 3, E[1/U] = ln(3) / 2 and E[1/U^2] = 1/3.
  Graph graph;
  const Formula sum = 1 / graph.input("u", Distribution::uniform(1, 3)) +
                      graph.input("n", Distribution::normal(0, 0.1));
  const double variance = 1.0 / 3 - std::pow(std::log(3) / 2, 2);
  CHECK(drivers_of(sum, 0.95)[0].share == near(variance / (variance + 0.01), 1e-4));
}

TEST_CASE("a line through Anscombe's first set is 3 + 0.5 x") {
  const std::array<double, 11> x{10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5};
  const std::array y{8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68};
  const LineFit fit = fit_line(x, y);
  CHECK(fit.slope.mean == near(0.5001, 1e-4));
  CHECK(fit.intercept() == near(3.0001, 1e-4));
}

TEST_CASE("at two counts, a slope's error is that of a difference of means") {
  const LineFit fit = fit_line(std::array{1.0, 1.0, 1.0, 3.0, 3.0, 3.0},
                               std::array{9.0, 10.0, 11.0, 16.0, 20.0, 24.0});
  CHECK(fit.slope.mean == near(5));
  CHECK(fit.slope.standard_error == near(std::sqrt(1.0 / 3 + 16.0 / 3) / 2));
  CHECK(!known(fit_line(std::array{2.0, 2.0}, std::array{1.0, 5.0}).slope.mean));
}

TEST_CASE("the band of a far extrapolation holds the truth 92 to 98% of the time") {
  Noise noise(3);
  Simulator simulator({1, 2000, 0.95});
  int held = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::array<double, 18> x{};
    std::array<double, 18> y{};
    for (std::size_t run = 0; run < x.size(); ++run) {
      x[run] = 1 << (run % 3 * 2);
      y[run] = noise.around(500 + 100 * x[run], 0.2);
    }
    Graph graph;
    const Band band =
        simulator.simulate(std::array{fit_line(x, y).drawn_at(1000, graph, "runs")}).bands[0];
    held += band.low <= 100'500 && 100'500 <= band.high ? 1 : 0;
  }
  CHECK(held >= 920);

  CHECK(held <= 980);
}

TEST_CASE("the rank test matches the published critical values of U") {
  // The largest U that is significant at 5%, two-sided, from the standard Mann-Whitney table.
  const std::array<std::array<int, 3>, 7> table{
      {{4, 4, 0}, {5, 5, 2}, {6, 6, 5}, {5, 8, 6}, {9, 9, 17}, {10, 15, 39}, {20, 20, 127}}};
  for (const auto& [m, n, critical] : table) {
    CHECK(p_of(with_u(m, n, critical)) <= 0.05);
    CHECK(p_of(with_u(m, n, critical + 1)) > 0.05);
  }
  CHECK(p_of(with_u(6, 6, 0)) == near(2.0 / 924));
}

TEST_CASE("ties lower the variance of the ranks") {
  // Midranks 1, 3, 3 against 3, 5.5, 5.5: U is 1, its mean 4.5, and the ties give 24 + 6.
  const double variance = 9.0 / 12 * (7 - 30.0 / 30);
  CHECK(p_of({{1, 2, 2}, {2, 3, 3}}) == near(std::erfc(3.5 / std::sqrt(2 * variance))));
  CHECK(p_of({{4, 4}, {4, 4}}) == 1);
}

TEST_CASE("with one pair in each stratum, van Elteren's test is the sign test") {
  std::vector<Stratum> strata(9, {{1}, {2}});
  strata[0] = {{500}, {400}};
  CHECK(rank_test(strata) == near(std::erfc((8 - 4.5) / 1.5 / std::sqrt(2))));
}

}  // namespace bqworth::test
