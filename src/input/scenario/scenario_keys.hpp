// Checks a scenario's keys and turns them into a Scenario.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/toml/setting.hpp"
#include "pricing/scenario.hpp"

namespace bqworth {

const std::vector<std::string>& scenario_keys();

Rate edition_of(const Setting& settings);

// Whether the key changes anything on the meter of the scenario that `settings` describe. For a
// price, ask WrittenPrice.
bool key_applies(std::string_view key, const Setting& settings);

// `settings` has what it extends merged in, and a name.
Scenario scenario_of(const Setting& settings);

}  // namespace bqworth
