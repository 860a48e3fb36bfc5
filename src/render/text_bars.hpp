// Draws bars with characters, in lines no wider than the page.
#pragma once

#include <string>
#include <vector>

#include "report/chart.hpp"

namespace bqworth {

std::vector<std::string> bar_lines(const Bars& bars);

}  // namespace bqworth
