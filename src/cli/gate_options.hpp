// What the options that set a gate share.
#pragma once

#include "input/scenario/load_scenarios.hpp"
#include "input/toml/measures.hpp"

namespace bqworth {

// A gate must not rest on default scenarios, which the user may not pay by.
void require_named_scenarios(const Setting& gate, const std::vector<Scenario>& scenarios);

// One amount, in the currency that the scenarios must share.
Money gate_amount(const Setting& gate, const Measure<Money>& measure,
                  const std::vector<Scenario>& scenarios);

}  // namespace bqworth
