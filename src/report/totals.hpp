// Rounds lines so that, as shown, they add up to their total as shown.
#pragma once

#include <string>
#include <vector>

#include "report/figures.hpp"

namespace bqworth {

struct ShownSum {
  std::vector<std::string> lines;
  std::string total;
};

// All have the same decimals, and those that lose most by rounding down are rounded up. A line too
// small for those decimals keeps its own digits. With an unknown line, each is rounded by itself.
ShownSum shown_sum(const std::vector<Money>& lines, const MoneyText& money);
ShownSum shown_sum(const std::vector<double>& lines);

}  // namespace bqworth
