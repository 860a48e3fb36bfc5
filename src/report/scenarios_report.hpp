// The report of `scenarios`: the ways of paying, and each price with its source and date.
#pragma once

#include "engine/scenarios.hpp"
#include "report/report.hpp"

namespace bqworth {

Report scenarios_report(const ScenariosResult& result);

// A scenario file for the region, with a key to fill in for each price that is not known.
std::string starter_scenario(const PriceList& prices, const std::string& region);

}  // namespace bqworth
