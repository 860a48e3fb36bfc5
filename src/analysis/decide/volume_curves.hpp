// What the leading options cost over the horizon, at volumes around today's and the break-even.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "analysis/decide/workings.hpp"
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

// The allowed proposals, the highest value first, and at most five.
std::vector<std::size_t> leading_proposals(const ScenarioResult& result);

VolumeCurves volume_curves(const Setup& setup, const ScenarioResult& result, Simulator& simulator);

}  // namespace bqworth
