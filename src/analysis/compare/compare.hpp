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

// What keeps a variant from a verdict, whatever it costs. More runs like these would not help.
enum class VerdictBar : std::uint8_t { none, other_rows, row_check_failed, cached, base_cached };

struct ComparisonSpec {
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
  // The rest set the variant against the base.
  MeterRanks ranks;
  Likeness stages = Likeness::no_plans;
  Likeness records = Likeness::no_plans;
  RowComparison rows;
  VerdictBar bar = VerdictBar::none;
};

struct Comparison {
  std::string name;                     // empty when the jobs are not split
  std::vector<VariantResult> variants;  // the base first
  // By scenario, the indices of all but the base: sure savings first, the largest first; then the
  // undecided, then sure losses, and last those that may return other rows.
  std::vector<std::vector<std::size_t>> rankings = {};
};

struct CompareResult {
  std::vector<Comparison> comparisons;
  Assumption<Volume> volume;
  std::vector<PriceAccount> prices;  // by scenario
  PriceList price_list;
  Sampling sampling;
  RunAccount account;
  Notes notes;
};

// The table needs its start times, the grouping's keys and `plan_keys`.
CompareResult compare(const JobTable& jobs, const RowChecks& checks, const ComparisonSpec& spec,
                      const PricingContext& pricing, Simulator& simulator);

}  // namespace bqworth
