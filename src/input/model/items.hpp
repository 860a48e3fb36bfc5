// Reads one [[option]] and its cost items.
#pragma once

#include <vector>

#include "analysis/decide/model.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {

// Appends to `selectors` those of the option's measured items.
Option read_option(const Setting& table, Quantities& quantities,
                   std::vector<JobSelector>& selectors);

}  // namespace bqworth
