// Simulator::expected. A formula that is linear in an independent input has the same expectation
// with that input at its mean, so only the other inputs are integrated over.
#include <algorithm>
#include <map>
#include <numeric>
#include <string_view>

#include "core/vectorised.hpp"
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

// The probabilities, in the dimension of that stride, of the points from `first` on.
BQWORTH_VECTORISED
void place_on_lattice(std::size_t first, std::size_t stride, std::span<double> probabilities) {
  constexpr auto points = std::uint32_t{lattice_points};
  auto steps = static_cast<std::uint32_t>(first * stride + points / 2);
  for (double& probability : probabilities) {
    probability = (static_cast<std::int32_t>(steps % points) + 0.5) / points;
    steps += static_cast<std::uint32_t>(stride);
  }
}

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
      place_on_lattice(first, stride, program.input(workspace, input));
      sampler->quantiles(program.input(workspace, input));
    }
    program.run(workspace);
    for (std::size_t i = 0; i < formulas.size(); ++i) {
      const auto values = program.output(workspace, i).first(std::min(block_size, points - first));
      if (first == 0) result[i] = values[0];
      if (formulas[i].is_constant()) continue;
      offsets[i] = std::accumulate(values.begin(), values.end(), offsets[i],
                                   [start = result[i]](double sum, double value) {
                                     return sum + (value == start ? 0 : value - start);
                                   });
    }
  }
  for (std::size_t i = 0; i < result.size(); ++i) {
    result[i] += offsets[i] / static_cast<double>(points);
  }
  return result;
}

}  // namespace bqworth
