// Simulator::expected. A formula that is linear in an independent input has the same expectation
// with that input at its mean, so only the other inputs are integrated over.
#include <algorithm>
#include <map>
#include <numeric>
#include <string_view>

#include "stats/program.hpp"
#include "stats/simulator.hpp"

namespace bqworth {
namespace {

// A Korobov lattice: in dimension d, point i is at i * generator^d mod points.
constexpr std::size_t lattice_points = 16381;
constexpr std::size_t lattice_generator = 4999;  // the least error in up to five dimensions

struct Integrated {
  std::size_t input;
  std::size_t stride;
  std::shared_ptr<const Sampler> sampler;
};

}  // namespace

std::vector<double> Simulator::expected(std::span<const Formula> formulas) {
  const Program program(formulas);
  Program::Workspace workspace = program.workspace();
  const std::vector<bool> linear = program.linear_inputs();

  std::vector<Integrated> integrated;
  std::map<std::string_view, std::size_t> strides;
  std::size_t next_stride = 1;
  for (std::size_t i = 0; i < linear.size(); ++i) {
    const auto& [stream, distribution] = program.inputs()[i];
    if (linear[i] || distribution.is_measured()) {
      std::ranges::fill(program.input(workspace, i), distribution.mean());
      continue;
    }
    const auto [entry, is_new] = strides.try_emplace(stream, next_stride);
    if (is_new) next_stride = next_stride * lattice_generator % lattice_points;
    integrated.push_back({i, entry->second, samplers_->of(distribution)});
  }

  // Sums of differences from the first point leave a formula that does not vary exact.
  const std::size_t points = integrated.empty() ? 1 : lattice_points;
  std::vector<double> result(formulas.size());
  std::vector<double> offsets(formulas.size());
  for (std::size_t first = 0; first < points; first += block_size) {
    for (const auto& [input, stride, sampler] : integrated) {
      std::size_t point = first;
      for (double& value : program.input(workspace, input)) {
        const auto cell = static_cast<double>((point++ * stride + points / 2) % points);
        value = sampler->at((cell + 0.5) / static_cast<double>(points));
      }
    }
    program.run(workspace);
    for (std::size_t i = 0; i < formulas.size(); ++i) {
      const auto values = program.output(workspace, i).first(std::min(block_size, points - first));
      if (first == 0) result[i] = values[0];
      for (const double value : values) offsets[i] += value == result[i] ? 0 : value - result[i];
    }
  }
  for (std::size_t i = 0; i < result.size(); ++i) {
    result[i] += offsets[i] / static_cast<double>(points);
  }
  return result;
}

}  // namespace bqworth
