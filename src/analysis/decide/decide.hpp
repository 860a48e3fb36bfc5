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
#include "analysis/decide/verdict.hpp"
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

// A month's saving, undiscounted, with each one-off cost in the month in which it falls due.
struct MonthResult {
  std::size_t number = 0;  // from 1
  Money saving{unknown};
  Estimate<Money> so_far;
};

// What an option saves against the first, which is today's state.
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
  Estimate<Money> saving_at_start;    // before those months: the one-off costs due at once
  std::optional<MoreRuns> more_runs;  // for the best proposal, if its verdict is unclear
  std::string assumption_to_narrow;   // with `more_runs`: the largest driver that is not a sample
  bool once_deferred = false;         // some one-off cost falls due later than the start
  bool steady = true;                 // no cost starts, ends or grows by itself
  bool cycle_is_all = false;          // refreshes and storage are all that the queries must cover
  std::vector<std::string> gaps;      // key paths of the missing figures that it needs
};

struct OptionResult {
  std::string name;
  Estimate<MoneyPerMonth> monthly_cost;  // in the first month
  std::vector<LineResult> lines;         // the running costs of the first month
  std::vector<LineResult> once_lines;
  Notes caveats;
  bool unsafe = false;               // its hash is too likely to collide, or it returns other rows
  bool other_rows = false;           // it returns other rows than today's, so is never best
  std::optional<Feature> lacking;    // a feature that the edition lacks; nothing is priced
  std::optional<Proposal> proposal;  // for all but the first
  OptionMonths months;               // if they were asked for
};

// The best option were the queries to run alone, or on prepaid slots; nothing if it is not known.
struct BestElsewhere {
  std::optional<std::size_t> alone;
  std::optional<std::size_t> prepaid;
};

// Options are named by their index.
struct ScenarioResult {
  std::vector<OptionResult> options;
  DecideVerdict verdict;
  std::optional<std::size_t> best;  // highest expected value; nothing if any is unknown
  // The proposal with the highest known value; a safe one that saves comes before any other.
  std::optional<std::size_t> front_runner;
  std::optional<std::size_t> runner_up;    // the best other proposal that is safe and saves
  std::vector<std::size_t> leading;        // up to five allowed proposals, the highest value first
  std::optional<BestElsewhere> elsewhere;  // where the overhead is the assumed one
  std::vector<Flip> flips;
  std::vector<SweepPoint> sweep;
  VolumeCurves by_volume;  // if they were asked for
  // The slot-hours that a query uses for each TiB if it costs the same here as on demand.
  double slot_hours_per_tib = unknown;
};

// The parts of a result that take time, and so are worked out only when they are wanted.
struct DecideParts {
  bool cash_flow = false;    // every proposal's saving, month by month
  bool curves = false;       // costs by volume, and the leading proposal's cash flow
  bool line_months = false;  // each cost line in each month
};

struct DecideResult {
  Model model;
  Evidence evidence;
  PriceList price_list;
  Sampling sampling;
  DecideParts parts;
  std::vector<PriceAccount> prices;  // by scenario
  std::vector<SweepAxis> axes;
  std::size_t sweep_draws = 0;
  std::vector<ScenarioResult> scenarios = {};
  InputNames input_names = {};
  Notes notes = {};  // apart from those on the job files, which the evidence has
  std::optional<SavingGate> gate = {};
};

DecideResult decide(const Model& model, const Evidence& evidence, const PricingContext& pricing,
                    Simulator& simulator, DecideParts parts = {}, const SweepRequest& swept = {});

}  // namespace bqworth
