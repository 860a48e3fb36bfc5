// How many more runs would settle a verdict that is unclear.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "analysis/runs/sample.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

struct MoreRuns {
  enum class Prospect : std::uint8_t {
    settles,
    first_band,  // a sample has one run: these would give it a band
    too_many,    // the difference is too small to show in 200 times the runs
    no_help,     // the verdict would be unclear with perfect measurements
  };

  Prospect prospect = Prospect::no_help;
  std::size_t runs = 0;  // in all, over the samples
  std::size_t samples = 0;
  Money cost{unknown};
};

// The saving whose sign is the verdict, from samples like the given ones.
using SavingFrom = std::function<Band(const std::vector<Sample>&, Simulator&)>;

// Supposes that the means stay as they are, and leaves a margin that gives an 80% chance of a sure
// verdict. `costs` has the cost of one run of each sample that can be run more.
MoreRuns more_runs(const std::vector<Sample>& samples,
                   const std::vector<std::optional<Money>>& costs, const SavingFrom& saving,
                   const Simulator& simulator);

}  // namespace bqworth
