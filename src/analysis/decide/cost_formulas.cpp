#include "analysis/decide/cost_formulas.hpp"

namespace bqworth {

std::optional<Feature> DecisionInputs::lacking(const Option& option) const {
  for (const Feature feature : option.needs) {
    if (!bqworth::allows(scenario.compute, feature)) return feature;
  }
  return std::nullopt;
}

bool DecisionInputs::allows(const Option& option) const {
  return !lacking(option) && !evidence.other_rows.contains(option.name);
}

std::optional<std::size_t> DecisionInputs::best_of(
    const std::vector<Money>& net_present_values) const {
  if (lacking(model.options.front())) return std::nullopt;
  std::size_t best = 0;
  for (std::size_t i = 1; i < net_present_values.size(); ++i) {
    if (!allows(model.options[i])) continue;
    if (!known(net_present_values[i])) return std::nullopt;
    if (net_present_values[i] > net_present_values[best]) best = i;
  }
  return best;
}

CostFormulas::CostFormulas(const DecisionInputs& from, Pins pins)
    : inputs(from),
      graph(std::move(pins)),
      rates(inputs.scenario, inputs.prices, graph, inputs.evidence.home),
      timeline(inputs.model, inputs.evidence.volume_of(inputs.model), graph) {}

std::vector<CostLine> CostFormulas::lines_of(const Option& option) {
  if (!inputs.lacking(option))
    return cost_lines(option, inputs.evidence, timeline.first_volume(), rates, graph);
  std::vector<CostLine> lines(1);
  lines[0].label = "not available";
  lines[0].charge = {BillingUnit::amount, unknown, Drawn<Money>(unknown)};
  lines[0].waiting = Drawn<WallTime>(unknown);
  return lines;
}

Drawn<MoneyPerMonth> CostFormulas::monthly_cost(const std::vector<CostLine>& lines) const {
  Drawn<Money> running;
  for (const CostLine& line : lines) {
    if (line.basis != Basis::once)
      running += line.charge.cost() * first_month_count(line, timeline);
  }
  return running / unit::month;
}

Saving CostFormulas::saving_of(const Option& option) {
  std::vector<CostLine> before = lines_of(inputs.model.options.front());
  std::vector<CostLine> after = lines_of(option);
  drop_common_lines(before, after);
  return {CashFlow(before, timeline), CashFlow(after, timeline), timeline};
}

}  // namespace bqworth
