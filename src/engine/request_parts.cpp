#include "engine/request_parts.hpp"

#include "analysis/history/bill.hpp"
#include "input/scenario/price_file.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {

JobRequest JobChoice::request() const {
  JobRequest request;
  request.paths = paths;
  request.filters = filters;
  request.columns = columns;
  return request;
}

PricingContext load_pricing(const ScenarioRequest& request, Sources& sources) {
  return {builtin_price_list(), load_scenarios(request, sources)};
}

void require_named_scenarios(const Setting& gate, const std::vector<Scenario>& scenarios) {
  if (scenarios.front().asked_for) return;
  throw InputError(
      gate.origin, "a gate needs to know how you pay",
      {"Name on-demand, enterprise or a scenario file of your own", {{Parameter::scenario}}});
}

Money gate_amount(const Setting& gate, const Measure<Money>& measure,
                  const std::vector<Scenario>& scenarios) {
  for (const Scenario& scenario : scenarios) require_one_currency(scenarios.front(), scenario);
  const Distribution amount = distribution_of(gate, measure, scenarios.front().currency);
  if (!amount.is_exact()) gate.refuse("is a range", "Give one amount");
  return Money(amount.mean());
}

}  // namespace bqworth
