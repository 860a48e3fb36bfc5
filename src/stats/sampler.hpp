// Draws from any distribution by looking its quantiles up in a table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>

#include "stats/distribution.hpp"

namespace bqworth {

// Random bits that depend only on the seed, the name and the draw's index. A draw is therefore the
// same on any thread, and in every option and scenario that uses the name.
class RandomStream {
 public:
  RandomStream(std::uint64_t seed, std::string_view name);
  std::uint64_t bits(std::uint64_t draw) const;

 private:
  std::uint64_t key_;
};

// Each tail is cut into octaves of probability, and each octave into equal steps between which
// the quantile is interpolated. The error is under a thousandth of a standard deviation.
class Sampler {
 public:
  explicit Sampler(const Distribution& distribution);
  // A measured mean's table, from that of its pivot.
  Sampler(const Distribution& measured, const Sampler& pivot);

  // Replaces each probability by its quantile.
  void quantiles(std::span<double> values) const;
  void fill(const RandomStream& stream, std::uint64_t first_draw, std::span<double> draws) const;

 private:
  static constexpr std::size_t octaves = 21;  // tail probabilities from 2^-22 to 1/2
  static constexpr int step_bits = 4;
  static constexpr std::size_t knots = (octaves << step_bits) + 2;

  double in_tail(std::uint64_t upper, double tail_probability) const;

  std::array<double, 2 * knots> table_{};  // the lower tail, then the upper
};

// Makes each assumed or pivot distribution's table once. Safe to share between threads.
class Samplers {
 public:
  std::shared_ptr<const Sampler> of(const Distribution& distribution);

 private:
  std::mutex mutex_;
  std::map<Distribution, std::shared_ptr<const Sampler>> made_;
};

}  // namespace bqworth
