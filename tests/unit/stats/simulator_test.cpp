#include "stats/simulator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/parallel.hpp"
#include "stats/program.hpp"
#include "stats/tail.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

constexpr double z95 = 1.6448536269514722;
constexpr double z975 = 1.959963984540054;

double sigma_of(double low, double high) { return std::log(high / low) / (2 * z95); }

Band band_of(const Distribution& distribution, double confidence = 0.95) {
  Graph graph;
  Simulator simulator({1, 400'000, confidence});
  return simulator.simulate(std::array{graph.input("x", distribution)}).bands[0];
}

}  // namespace

TEST_CASE("each distribution's band and mean match its closed form") {
  struct Row {
    Distribution distribution;
    double mean, low, high;  // the band is 90%
  };
  // A PERT whose mode is its least value is Beta(1, 5), with quantile 1 - (1 - p)^(1/5).
  const std::array rows{
      Row{Distribution::range(100, 400), 200 * std::exp(std::pow(sigma_of(100, 400), 2) / 2), 100,
          400},
      Row{Distribution::range(-10, 30), 10, -10, 30},
      Row{Distribution::normal(50, 10), 50, 50 - 10 * z95, 50 + 10 * z95},
      Row{Distribution::uniform(20, 40), 30, 21, 39},
      Row{Distribution::triangular(10, 20, 50), 80.0 / 3, 10 + std::sqrt(0.05 * 40 * 10),
          50 - std::sqrt(0.05 * 40 * 30)},
      Row{Distribution::pert(1, 1, 7), 2, 7 - 6 * std::pow(0.95, 0.2), 7 - 6 * std::pow(0.05, 0.2)},
  };
  for (const Row& row : rows) {
    const Band band = band_of(row.distribution, 0.9);
    CHECK(row.distribution.mean() == near(row.mean));
    CHECK(std::abs(band.low - row.low) < 0.005 * (row.high - row.low));
    CHECK(std::abs(band.high - row.high) < 0.005 * (row.high - row.low));
  }
}

TEST_CASE("a normal cut at its mean is a half-normal") {
  const Distribution half = Distribution::normal(0, 2).truncated(0, infinity);
  CHECK(half.mean() == near(2 * std::sqrt(2 / std::acos(-1.0)), 1e-7));
  CHECK(band_of(half, 0.9).high == near(2 * z975, 0.005));
  CHECK(band_of(half, 0.999).low >= 0);
}

TEST_CASE("a measured mean's band follows Student's t") {
  // t(0.975) from published tables: 12.706 at 1 degree of freedom, 2.571 at 5 and 2.110 at 17.
  for (const auto& [freedom, t] : {std::pair(1.0, 12.706), {5.0, 2.571}, {17.0, 2.110}}) {
    const Band band = band_of(Distribution::measured_mean(100, 0.02, freedom));
    CHECK(std::log(band.high / 100) == near(0.02 * t, 0.03));
    CHECK(std::log(band.low / 100) == near(-0.02 * t, 0.03));
  }
}

TEST_CASE("a sampler's table is within a thousandth of a deviation of the true quantile") {
  const Distribution normal = Distribution::normal(0, 1);
  const Sampler sampler(normal);
  for (int i = 1; i < 10'000; ++i) {
    const double probability = i / 10'000.0;
    std::array value{probability};
    sampler.quantiles(value);
    CHECK(std::abs(value[0] - normal.quantile(probability)) < 1e-3);
  }
}

TEST_CASE("a product of independent lognormals is the lognormal with the summed variance") {
  Graph graph;
  const Formula product =
      graph.input("a", Distribution::range(1, 4)) * graph.input("b", Distribution::range(10, 90));
  const double sigma = std::hypot(sigma_of(1, 4), sigma_of(10, 90));
  Simulator simulator({7, 400'000, 0.95});
  const Simulated drawn = simulator.simulate(std::array{product}, std::array{product - 60});
  CHECK(simulator.expected(std::array{product})[0] == near(60 * std::exp(sigma * sigma / 2)));
  CHECK(drawn.bands[0].low == near(60 * std::exp(-z975 * sigma), 0.01));
  CHECK(drawn.bands[0].high == near(60 * std::exp(z975 * sigma), 0.01));
  CHECK(drawn.chances[0] == near(0.5, 0.01));
}

TEST_CASE("expectations that are not linear are integrated, not plugged in") {
  Graph graph;
  const double variance = std::pow(sigma_of(1, 4), 2);
  const Formula x = graph.input("x", Distribution::range(1, 4));
  const Formula y = graph.input("y", Distribution::range(1, 4));
  const Formula u = graph.input("u", Distribution::uniform(1, 3));
  const std::vector<double> means =
      Simulator({}).expected(std::array{1 / x, x * x, 1 / (x * y * u)});
  CHECK(means[0] == near(std::exp(variance / 2) / 2, 3e-4));
  CHECK(means[1] == near(4 * std::exp(2 * variance), 1e-3));
  CHECK(means[2] == near(std::exp(variance) / 4 * std::log(3) / 2, 1e-3));
}

TEST_CASE("inputs on one stream move together") {
  Graph graph;
  const Formula ratio =
      graph.input("s", Distribution::range(2, 8)) / graph.input("s", Distribution::range(1, 4));
  const Band band = Simulator({}).simulate(std::array{ratio}).bands[0];
  CHECK(band.low == near(2));
  CHECK(band.high == near(2));
}

TEST_CASE("bands are the exact order statistics of the draws, at any thread count") {
  constexpr std::size_t draws = 50'001;
  const Distribution distribution = Distribution::range(-1, 3);
  std::vector<double> all(draws);
  Sampler(distribution).fill(RandomStream(5, "x"), 0, all);
  std::ranges::sort(all);
  for (const std::size_t threads : {1, 2}) {
    with_threads(threads, [&] {
      Graph graph;
      const Formula x = graph.input("x", distribution);
      const Simulated drawn = Simulator({5, draws, 0.95}).simulate(std::array{x, greater(x, 0)});
      CHECK(drawn.bands[0].low == all[1250]);
      CHECK(drawn.bands[0].high == all[draws - 1 - 1250]);
      CHECK(drawn.bands[1].low == 0);
    });
  }
}

TEST_CASE("a tail that was cut too short says so") {
  Tail tail(Tail::Side::upper, std::nullopt, 8);
  tail.add(std::array{1.0, 9.0, 8.0, 8.0, infinity, 3.0});
  CHECK(tail.at_rank(0) == infinity);
  CHECK(tail.at_rank(3) == 8);
  CHECK(!tail.at_rank(4));
}

TEST_CASE("a tail between two cuts knows only the ranks between them") {
  std::vector<double> draws(200);
  for (std::size_t i = 0; i < draws.size(); ++i) draws[i] = static_cast<double>(i * 37 % 200);
  Tail tail(Tail::Side::lower, 10, 20);
  Tail rest = tail;
  tail.add(std::span(draws).first(131));
  rest.add(std::span(draws).subspan(131));
  tail.merge(rest);
  CHECK(!tail.at_rank(9));
  for (std::size_t rank = 10; rank <= 20; ++rank) CHECK(tail.at_rank(rank) == rank);
  CHECK(!tail.at_rank(21));
}

TEST_CASE("a program that reuses its blocks gives each draw what plain numbers give") {
  const auto steps_from = [](Formula x, Formula y) {
    std::vector<Formula> results{x};
    Formula total = y;
    for (int i = 1; i <= 200; ++i) {
      const Formula term = greater(lesser(x, i) - y, 0.5) / (i - total * 1e-6);
      total = total + term * term + 1 / x;
      if (i % 50 == 0) results.insert(results.end(), {term, total});
    }
    return results;
  };
  Graph graph;
  const Formula x = graph.input("x", Distribution::uniform(1, 2));
  const Program program(steps_from(x, graph.input("y", Distribution::uniform(1, 2))));
  Program::Workspace workspace = program.workspace();
  CHECK(workspace.blocks.size() < 20);
  std::iota(program.input(workspace, 0).begin(), program.input(workspace, 0).end(), 1.0);
  std::ranges::fill(program.input(workspace, 1), 3.0);
  program.run(workspace);
  program.run(workspace);
  for (std::size_t draw = 0; draw < block_size; ++draw) {
    const std::vector<Formula> plain = steps_from(static_cast<double>(draw + 1), 3);
    for (std::size_t i = 0; i < plain.size(); ++i)
      CHECK(program.output(workspace, i)[draw] == plain[i].constant());
  }
}

TEST_CASE("unknown spreads through a formula, and a single run takes its band away") {
  Graph graph;
  const Formula once = graph.input("once", Distribution::single_run(7));
  CHECK((once + unknown).is_unknown());
  CHECK((Formula(0) * unknown).is(0));
  Simulator simulator({});
  CHECK(simulator.expected(std::array{once * 2})[0] == 14);
  CHECK(!known(simulator.simulate(std::array{once * 2}).bands[0].low));
}

}  // namespace bqworth::test
