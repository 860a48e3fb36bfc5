// A model's costs under one scenario, as formulas: what every question about it starts from.
#pragma once

#include <optional>
#include <vector>

#include "analysis/decide/cash_flow.hpp"

namespace bqworth {

// All that a model's costs under one scenario depend on.
struct DecisionInputs {
  const Model& model;
  const Evidence& evidence;
  const Scenario& scenario;
  const PriceList& prices;

  // The first feature that the option needs and the edition lacks.
  std::optional<Feature> lacking(const Option& option) const;
  // Whether the edition has what the option needs, and it is not known to return other rows.
  bool allows(const Option& option) const;
  // The allowed option with the highest value, the earlier of equals; nothing if one is unknown.
  std::optional<std::size_t> best_of(const std::vector<Money>& net_present_values) const;
};

class CostFormulas {
 public:
  explicit CostFormulas(const DecisionInputs& from, Pins pins = {});

  // An option that the edition does not allow has one line, of unknown cost.
  std::vector<CostLine> lines_of(const Option& option);
  Drawn<MoneyPerMonth> monthly_cost(const std::vector<CostLine>& lines) const;
  // What the option saves against the model's first.
  Saving saving_of(const Option& option);

  const DecisionInputs& inputs;
  Graph graph;
  Rates rates;
  Timeline timeline;
};

}  // namespace bqworth
