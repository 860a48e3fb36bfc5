// Expectations, bands and chances of formulas.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "stats/formula.hpp"
#include "stats/sampler.hpp"

namespace bqworth {

struct Sampling {
  static constexpr std::size_t fewest_draws = 100;
  static constexpr std::size_t most_draws = 20'000'000;

  std::uint64_t seed = 1;
  std::size_t draws = 100'000;
  double confidence = 0.95;
};

struct Band {
  double low = unknown;
  double high = unknown;
};

// An expected value and the band around it. Any of the three may be infinite or unknown.
template <class Q>
struct Estimate {
  Q value{unknown};
  Q low{unknown};
  Q high{unknown};
};

struct Simulated {
  std::vector<Band> bands;
  std::vector<double> chances;
};

// Safe to share between threads. Results do not depend on how many threads there are.
class Simulator {
 public:
  explicit Simulator(Sampling sampling) : sampling_(sampling) {}

  const Sampling& sampling() const { return sampling_; }

  // Measurements stand at their sample means and assumptions are averaged over: exactly where the
  // formulas are linear in them, else on a lattice, to about four digits.
  std::vector<double> expected(std::span<const Formula> formulas);

  // The quantiles of each of `banded`, and the share of draws in which each of `events` is above
  // zero. They are unknown for a formula without a band.
  Simulated simulate(std::span<const Formula> banded, std::span<const Formula> events = {});

  // One with at most that many draws, for a rough or often repeated question. It shares the tables.
  Simulator with_at_most(std::size_t draws) const;

 private:
  Sampling sampling_;
  std::shared_ptr<Samplers> samplers_ = std::make_shared<Samplers>();
};

}  // namespace bqworth
