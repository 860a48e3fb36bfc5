// Turns an option's cost items into priced lines under one scenario.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/decide/evidence.hpp"
#include "analysis/decide/model.hpp"

namespace bqworth {

// How often a line's charge falls due.
enum class Basis : std::uint8_t { per_query, per_month, once };

struct CostLine {
  ItemKind kind = ItemKind::query;
  std::string label;
  Basis basis = Basis::per_query;
  Charge charge;
  Drawn<Period> from{0};  // for a one-off cost, when it is paid
  Drawn<Period> until{infinity};
  Formula growth;           // a year
  Drawn<WallTime> waiting;  // for each query
  std::string gap;          // the key path of the figure that is missing, if one is
};

std::vector<CostLine> cost_lines(const Option& option, const Evidence& evidence,
                                 Drawn<Volume> volume, Rates& rates, Graph& graph);

// Leaves out the lines that both options have, which cancel even when their cost has no band.
void drop_common_lines(std::vector<CostLine>& first, std::vector<CostLine>& second);

}  // namespace bqworth
