// Finds scenarios by name or file, follows `extends`, and applies the command line to them.
#pragma once

#include <string>
#include <vector>

#include "input/sources.hpp"
#include "input/toml/override.hpp"
#include "pricing/scenario.hpp"

namespace bqworth {

struct ScenarioRequest {
  std::vector<Setting> asked_for;     // names or paths
  std::vector<std::string> defaults;  // used when none is asked for
  std::vector<Override> overrides;    // "KEY" for all scenarios, or "scenario.NAME.KEY" for one
  std::string region;                 // replaces each scenario's
  std::string fallback_region;        // for a scenario that names none

  ScenarioRequest with_defaults(std::vector<std::string> names) const {
    return {asked_for, std::move(names), overrides, region, fallback_region};
  }
};

bool concerns_scenarios(const Override& change);

std::vector<std::string> builtin_scenario_names();

std::vector<Scenario> load_scenarios(const ScenarioRequest& request, Sources& sources);

// The scenario of something that the user pays for today, beside those that `request` gave and are
// `in_use`. Of the overrides it takes only the user's own prices for its edition: price and
// location keys, the discount, the currency and the exchange rate. The others ask "what if".
Scenario load_held_scenario(const Setting& reference, const ScenarioRequest& request,
                            const std::vector<Scenario>& in_use, Sources& sources);

}  // namespace bqworth
