#include "cli/gate_options.hpp"

#include "analysis/history/bill.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {

void require_named_scenarios(const Setting& gate, const std::vector<Scenario>& scenarios) {
  if (scenarios.front().asked_for) return;
  throw InputError(
      gate.origin, "a gate needs to know how you pay",
      "Add --scenario on-demand, --scenario enterprise or a scenario file of your own");
}

Money gate_amount(const Setting& gate, const Measure<Money>& measure,
                  const std::vector<Scenario>& scenarios) {
  for (const Scenario& scenario : scenarios) require_one_currency(scenarios.front(), scenario);
  const Distribution amount = distribution_of(gate, measure, scenarios.front().currency);
  if (!amount.is_exact()) gate.refuse("is a range", "Give one amount");
  return Money(amount.mean());
}

}  // namespace bqworth
