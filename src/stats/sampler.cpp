#include "stats/sampler.hpp"

#include <algorithm>
#include <bit>

#include "core/vectorised.hpp"

namespace bqworth {
namespace {

constexpr int mantissa_bits = 52;
constexpr double least_tail = 0x1p-22;

// SplitMix64's output function (Steele, Lea and Flood, 2014).
std::uint64_t mixed(std::uint64_t state) {
  state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9;
  state = (state ^ (state >> 27)) * 0x94D049BB133111EB;
  return state ^ (state >> 31);
}

constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15;

}  // namespace

RandomStream::RandomStream(std::uint64_t seed, std::string_view name)
    : key_(mixed(seed + golden_gamma)) {
  for (const char letter : name) {
    key_ = mixed(key_ + golden_gamma + static_cast<unsigned char>(letter));
  }
}

std::uint64_t RandomStream::bits(std::uint64_t draw) const {
  return mixed(key_ + draw * golden_gamma);
}

Sampler::Sampler(const Distribution& distribution) {
  const bool symmetric = distribution.family() == Distribution::Family::student;
  for (std::size_t knot = 0; knot < knots; ++knot) {
    const auto tail = std::bit_cast<double>(std::bit_cast<std::uint64_t>(least_tail) +
                                            (std::uint64_t{knot} << (mantissa_bits - step_bits)));
    table_[knot] = distribution.quantile(tail);
    table_[knots + knot] = symmetric ? -table_[knot] : distribution.quantile(1 - tail);
  }
}

Sampler::Sampler(const Distribution& measured, const Sampler& pivot) : table_(pivot.table_) {
  for (double& value : table_) value = measured.at_pivot(value);
}

// A double's exponent is its octave and its leading mantissa bits are its step.
double Sampler::in_tail(std::uint64_t upper, double tail_probability) const {
  constexpr int rest_bits = mantissa_bits - step_bits;
  constexpr std::int64_t step = std::int64_t{1} << rest_bits;
  const std::int64_t position = std::max(
      std::bit_cast<std::int64_t>(tail_probability) - std::bit_cast<std::int64_t>(least_tail),
      std::int64_t{0});
  const std::size_t knot = static_cast<std::size_t>(position >> rest_bits) + upper * knots;
  const double fraction = static_cast<double>(position & (step - 1)) / static_cast<double>(step);
  return table_[knot] + fraction * (table_[knot + 1] - table_[knot]);
}

BQWORTH_VECTORISED
void Sampler::quantiles(std::span<double> values) const {
  BQWORTH_INDEPENDENT
  for (double& value : values) value = in_tail(value < 0.5 ? 0 : 1, std::min(value, 1 - value));
}

BQWORTH_VECTORISED
void Sampler::fill(const RandomStream& stream, std::uint64_t first_draw,
                   std::span<double> draws) const {
  BQWORTH_INDEPENDENT
  for (double& draw : draws) {
    const std::uint64_t bits = stream.bits(first_draw++);
    draw = in_tail(bits & 1, static_cast<double>(static_cast<std::int64_t>(bits >> 11)) * 0x1p-54);
  }
}

std::shared_ptr<const Sampler> Samplers::of(const Distribution& distribution) {
  const bool measured = distribution.family() == Distribution::Family::measured_mean;
  const Distribution key = measured ? distribution.pivot() : distribution;
  std::unique_lock lock(mutex_);
  auto& slot = made_[key];
  if (!slot) slot = std::make_shared<const Sampler>(key);
  auto sampler = slot;
  lock.unlock();
  return measured ? std::make_shared<const Sampler>(distribution, *sampler) : sampler;
}

}  // namespace bqworth
