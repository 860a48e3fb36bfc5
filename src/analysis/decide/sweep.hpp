// Costs and the best option across a range of one or two keys.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/decide/cost_formulas.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

struct SweepAxis {
  std::string key;                 // as typed
  std::vector<std::string> paths;  // the key paths that it sets, such as one in each scenario
  Dimension dimension;
  bool percent = false;
  std::vector<double> values;  // in base units
};

// What to sweep. The model and scenarios here have every swept key, which the user's files may
// lack.
struct SweepRequest {
  std::vector<SweepAxis> axes;
  Model model;
  std::vector<Scenario> scenarios;
};

// Whether the ends are positive and 20 or more times apart.
bool spaced_by_factor(double from, double to);
// Evenly spaced, by equal steps or by equal factors.
std::vector<double> sweep_values(double from, double to, std::size_t steps);

struct SweepPoint {
  struct Costs {
    Estimate<MoneyPerMonth> monthly_cost;
    Estimate<Money> net_present_value;
    bool unsafe = false;
  };

  std::vector<double> values;  // by axis
  std::vector<Costs> options;
  std::optional<std::size_t> best;
  std::size_t leader = 1;  // the proposal with the highest value; the first if none is known
};

inline constexpr std::size_t most_sweep_cases = 200'000;  // points * options * scenarios

// A large sweep takes fewer draws at each point, so that it ends in seconds.
std::size_t sweep_draws(std::size_t cases);

// The last axis varies fastest.
std::vector<SweepPoint> sweep(const DecisionInputs& inputs, const std::vector<SweepAxis>& axes,
                              Simulator& simulator);

}  // namespace bqworth
