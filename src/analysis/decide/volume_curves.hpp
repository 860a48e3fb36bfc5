// What the leading options cost over the horizon, at volumes around today's and the break-even.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "analysis/decide/cost_formulas.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

struct ScenarioResult;

struct VolumeCurves {
  struct Curve {
    std::size_t option = 0;
    std::vector<Estimate<Money>> cost;    // by volume; discounted, with one-off costs
    std::vector<Estimate<Money>> saving;  // against the first option
  };

  std::vector<Volume> volumes;  // in the first month, ascending
  bool by_factor = false;       // they are spaced by equal factors, not equal steps
  std::vector<Curve> curves;    // today's state first; none if its cost is not known
};

// The result must have a leading proposal.
VolumeCurves volume_curves(const DecisionInputs& inputs, const ScenarioResult& result,
                           Simulator& simulator);

}  // namespace bqworth
