// Whether each option of a model pays against today's state, under each scenario.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/decide/break_even.hpp"
#include "analysis/decide/evidence.hpp"
#include "analysis/decide/flips.hpp"
#include "analysis/decide/line_months.hpp"
#include "analysis/decide/sweep.hpp"
#include "analysis/decide/volume_curves.hpp"
#include "analysis/pricing_context.hpp"
#include "analysis/runs/more_runs.hpp"
#include "stats/drivers.hpp"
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

// Undiscounted, with each one-off cost in the month in which it falls due.
struct MonthResult {
  Money saving{unknown};
  Estimate<Money> so_far;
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
  std::vector<Driver> drivers;               // of the net present value
  Estimate<WallTimePerMonth> waiting_saved;  // in the first month; never part of a cost
  Estimate<MoneyPerMonth> waiting_value;
  std::vector<MonthResult> months;    // if they were asked for
  Estimate<Money> saving_at_start;    // with those: less the one-off costs that are due at once
  std::optional<MoreRuns> more_runs;  // for the best proposal, if its verdict is unclear
  bool once_deferred = false;
  bool steady = true;             // no cost starts, ends or grows by itself
  bool cycle_is_all = false;      // refreshes and storage are all that the queries must cover
  std::vector<std::string> gaps;  // key paths of the missing figures that it needs
};

struct OptionResult {
  std::string name;
  Estimate<MoneyPerMonth> monthly_cost;  // in the first month
  std::vector<LineResult> lines;         // a running line is the first month's
  Notes caveats;
  bool unsafe = false;               // its hash is too likely to collide, or it returns other rows
  bool other_rows = false;           // than today's queries, so it is never the best
  std::optional<Feature> lacking;    // that the edition does not have; then nothing is priced
  std::optional<Proposal> proposal;  // for all but the first
  OptionMonths months;               // if they were asked for
};

// The best option were the queries to run alone, or on prepaid slots; nothing if it is not known.
struct BestElsewhere {
  std::optional<std::size_t> alone;
  std::optional<std::size_t> prepaid;
};

struct ScenarioResult {
  std::vector<OptionResult> options;
  std::optional<std::size_t> best;  // highest expected value; nothing if any is unknown
  // The proposal with the highest known value; a safe one that saves comes before any other.
  std::optional<std::size_t> front_runner;
  std::optional<BestElsewhere> elsewhere;  // where the overhead is the assumed one
  std::vector<Flip> flips;
  std::vector<SweepPoint> sweep;
  VolumeCurves by_volume;               // if they were asked for
  double slot_hours_per_tib = unknown;  // used, at which a query costs the same here as on demand
};

struct DecideRequest {
  bool cash_flow = false;
  SweepRequest sweep;
  bool curves = false;  // by volume, and the leading proposal's cash flow
  bool line_months = false;
};

struct DecideResult {
  std::vector<ScenarioResult> scenarios;
  std::vector<PriceAccount> prices;  // by scenario
  std::vector<SweepAxis> axes;
  std::size_t sweep_draws = 0;
  Notes notes;
  bool cash_flow = false;        // was asked for
  bool volume_is_brief = false;  // measured from under a week, so nothing is sure
};

DecideResult decide(const Model& model, const Evidence& evidence, const PricingContext& pricing,
                    Simulator& simulator, const DecideRequest& request = {});

}  // namespace bqworth
