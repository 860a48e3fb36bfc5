// Whether each option of a model pays against today's state, under each scenario.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/decide/break_even.hpp"
#include "analysis/decide/evidence.hpp"
#include "analysis/pricing_context.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

// An expected cost: quantity * price.
struct LineResult {
  ItemKind kind = ItemKind::query;
  std::string label;
  BillingUnit unit = BillingUnit::amount;
  Ratio quantity{unknown};
  Money price{unknown};
  Money cost{unknown};
};

struct BreakEven {
  std::optional<Pays> pays;  // nothing when a cost is unknown
  Estimate<Volume> per_month;
  double probability_never = unknown;
  std::optional<Pays> pays_per_refresh;  // nothing also when no option has a refresh
  Estimate<Queries> per_refresh;
  double probability_never_per_refresh = unknown;
  Queries today_per_refresh{unknown};
};

// An option against the first.
struct Proposal {
  BreakEven break_even;
  Estimate<MoneyPerMonth> monthly_saving;  // in the first month
  Money extra_once{unknown};
  Estimate<Period> payback;
  Estimate<Queries> queries_to_repay;
  Estimate<Money> net_present_value;
  double probability_saves = unknown;
  bool steady = true;             // no cost starts, ends or grows by itself
  bool cycle_is_all = false;      // refreshes and storage are all that the queries must cover
  std::vector<std::string> gaps;  // key paths of the missing figures that it needs
};

struct OptionResult {
  std::string name;
  Estimate<MoneyPerMonth> monthly_cost;  // in the first month
  std::vector<LineResult> lines;         // a running line is the first month's
  std::optional<Proposal> proposal;      // for all but the first
};

struct ScenarioResult {
  std::vector<OptionResult> options;
  std::optional<std::size_t> best;  // highest expected value; nothing if any is unknown
};

struct DecideResult {
  std::vector<ScenarioResult> scenarios;
  std::vector<PriceAccount> prices;  // by scenario
  Notes notes;
};

DecideResult decide(const Model& model, const Evidence& evidence, const PricingContext& pricing,
                    Simulator& simulator);

}  // namespace bqworth
