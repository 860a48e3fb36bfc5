// Reads the history that a scenario names, for the commands that price single queries.
#pragma once

#include <string>
#include <vector>

#include "input/sources.hpp"
#include "pricing/scenario.hpp"

namespace bqworth {

void load_histories(std::vector<Scenario>& scenarios, Sources& sources);

}  // namespace bqworth
