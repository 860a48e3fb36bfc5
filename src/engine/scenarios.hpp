// Which ways of paying are there, and what do they charge?
#pragma once

#include <string>
#include <vector>

#include "input/scenario/load_scenarios.hpp"
#include "pricing/price_account.hpp"

namespace bqworth {

struct ScenariosRequest {
  ScenarioRequest scenarios;  // every built-in one, unless some are asked for
};

struct ScenariosResult {
  struct WayOfPaying {
    Scenario scenario;
    std::string region;
    // Its prices in that region, and then those that it gives for other locations.
    std::vector<PriceInUse> prices = {};
  };

  std::vector<WayOfPaying> ways;
  PriceList price_list;
  Notes notes;
};

ScenariosResult answer(const ScenariosRequest& request, Sources& sources);

}  // namespace bqworth
