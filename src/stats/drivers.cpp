#include "stats/drivers.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <map>

#include "stats/program.hpp"
#include "stats/special.hpp"

namespace bqworth {
namespace {

// One block holds the input at normal scores from -7.8 to 7.8, and then at its band's two ends.
constexpr Eigen::Index scores = block_size - 2;
constexpr double score_step = 0.125;
// Other inputs in which the result is not linear are averaged over a small Korobov lattice.
constexpr std::size_t small_lattice = 61;
constexpr std::size_t small_generator = 17;

using Lanes = Eigen::Array<double, block_size, 1>;
using Scores = Eigen::Array<double, scores, 1>;

Scores normal_scores() {
  const double reach = score_step * (scores - 1) / 2;
  return Scores::LinSpaced(-reach, reach);
}

class MainEffects {
 public:
  MainEffects(Formula result, double confidence)
      : program_({&result, 1}),
        workspace_(program_.workspace()),
        linear_(program_.linear_inputs()),
        tail_((1 - confidence) / 2) {
    for (std::size_t i = 0; i < linear_.size(); ++i) {
      streams_[program_.inputs()[i].stream].push_back(i);
      if (program_.inputs()[i].distribution.is_measured()) linear_[i] = true;
    }
  }

  std::vector<Driver> variances() {
    const Scores weights = (-normal_scores().square() / 2).exp();
    std::vector<Driver> drivers;
    for (const auto& [stream, inputs] : streams_) {
      const Lanes effect = expected_given(stream);
      const Scores values = effect.head<scores>();
      const double mean = (weights * values).sum() / weights.sum();
      // An input that cancels leaves only rounding error.
      const bool moves = values.maxCoeff() - values.minCoeff() > 1e-9 * std::abs(mean);
      const double variance = (weights * (values - mean).square()).sum() / weights.sum();
      drivers.push_back({stream, moves ? variance : 0, effect[scores], effect[scores + 1]});
    }
    return drivers;
  }

 private:
  void spread(std::size_t input) {
    const Distribution& distribution = program_.inputs()[input].distribution;
    const Distribution light = distribution.with_finite_variance();
    Eigen::Map<Lanes> lanes(program_.input(workspace_, input).data());
    lanes << normal_scores().unaryExpr([&](double z) { return light.quantile(normal_cdf(z)); }),
        distribution.quantile(tail_), distribution.quantile(1 - tail_);
  }

  Lanes expected_given(const std::string& given) {
    std::vector<std::pair<std::size_t, std::size_t>> averaged;  // input and stride
    std::size_t stride = 1;
    for (const auto& [stream, inputs] : streams_) {
      for (const std::size_t input : inputs) {
        if (stream == given) {
          spread(input);
        } else if (linear_[input]) {
          std::ranges::fill(program_.input(workspace_, input),
                            program_.inputs()[input].distribution.mean());
        } else {
          averaged.emplace_back(input, stride);
        }
      }
      if (stream != given && !linear_[inputs.front()])
        stride = stride * small_generator % small_lattice;
    }

    const std::size_t points = averaged.empty() ? 1 : small_lattice;
    Lanes total = Lanes::Zero();
    for (std::size_t point = 0; point < points; ++point) {
      for (const auto& [input, step] : averaged) {
        const auto cell = static_cast<double>((point * step + points / 2) % points);
        std::ranges::fill(
            program_.input(workspace_, input),
            program_.inputs()[input].distribution.quantile((cell + 0.5) / small_lattice));
      }
      program_.run(workspace_);
      total += Eigen::Map<const Lanes>(program_.output(workspace_, 0).data());
    }
    return total / static_cast<double>(points);
  }

  Program program_;
  Program::Workspace workspace_;
  std::vector<bool> linear_;
  double tail_;
  std::map<std::string, std::vector<std::size_t>> streams_;
};

}  // namespace

std::vector<Driver> drivers_of(Formula result, double confidence) {
  if (result.is_constant() || !has_band(result)) return {};
  std::vector<Driver> drivers = MainEffects(result, confidence).variances();
  double total = 0;
  for (const Driver& driver : drivers) total += driver.share;
  if (!(total > 0)) return {};
  for (Driver& driver : drivers) driver.share /= total;
  std::ranges::stable_sort(drivers, std::greater(), &Driver::share);
  return drivers;
}

}  // namespace bqworth
