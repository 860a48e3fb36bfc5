// Reads a scenario's spend-based commitment, and the date on which its commitment ends.
#pragma once

#include <string_view>

#include "input/toml/setting.hpp"
#include "pricing/scenario.hpp"

namespace bqworth {

bool is_commitment_key(std::string_view key);

// The scenario's currency and reservation must have been read.
void read_commitments(Scenario& scenario, const Setting& settings);

}  // namespace bqworth
