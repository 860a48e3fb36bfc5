// Which variant of a query is cheaper, on which meter, and how sure that is.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/compare/line_up.hpp"
#include "analysis/compare/plans.hpp"
#include "analysis/compare/ranks.hpp"
#include "analysis/pricing_context.hpp"
#include "analysis/runs/more_runs.hpp"
#include "analysis/runs/row_checks.hpp"
#include "analysis/runs/sample.hpp"
#include "pricing/billed_line.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

enum class Verdict : std::uint8_t { cheaper, costlier, same, unclear };

struct CompareRequest {
  Grouping grouping;
  std::optional<std::string> base;  // else the first variant seen
  Assumption<Volume> volume;        // need not be given
};

template <class Q>
struct MeterResult {
  Estimate<Q> mean;
  Estimate<Ratio> ratio;  // to the base; unknown when the base's is zero
};

// Savings are against the base.
struct PricedVariant {
  BilledLine line;  // for one run
  Estimate<Money> cost_per_run;
  Estimate<Money> saving_per_run;
  Estimate<MoneyPerMonth> cost_per_month;
  Estimate<MoneyPerMonth> saving_per_month;
  Verdict verdict = Verdict::unclear;
  Money saving_alone{unknown};  // at the means, were each run to have the reservation to itself
  std::optional<MoreRuns> more_runs;  // if noise leaves the verdict unclear
};

struct VariantResult {
  Sample sample;
  MeterResult<SlotTime> slot_time;
  MeterResult<Bytes> billed;
  MeterResult<WallTime> elapsed;
  std::vector<PricedVariant> priced;  // by scenario
  PlanSummary plan;
  MeterRanks ranks;  // this and the rows against the base
  RowComparison rows;
};

struct Comparison {
  std::string name;                     // empty when the jobs are not split
  std::vector<VariantResult> variants;  // the base first
};

struct CompareResult {
  std::vector<Comparison> comparisons;
  Assumption<Volume> volume;
  std::vector<PriceAccount> prices;  // by scenario
  RunAccount account;
  Notes notes;
};

// The table needs its start times, the grouping's keys and `plan_keys`.
CompareResult compare(const JobTable& jobs, const RowChecks& checks, const CompareRequest& request,
                      const PricingContext& pricing, Simulator& simulator);

}  // namespace bqworth
