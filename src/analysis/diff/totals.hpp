// Adds up the items of a diff, and decides its gate. The gate fails only what is surely above the
// limit, and passes nothing unknown.
#pragma once

#include "analysis/diff/diff.hpp"

namespace bqworth {

// `result` needs all but its `scenarios`.
ScenarioDiff totals_under(const DiffResult& result, std::size_t scenario, Simulator& simulator);

}  // namespace bqworth
