#include "analysis/compare/compare.hpp"

#include <array>
#include <numeric>

#include "analysis/compare/soundness.hpp"
#include "analysis/runs/sample_notes.hpp"
#include "core/parallel.hpp"
#include "stats/estimates.hpp"

namespace bqworth {
namespace {

// The verdict rests on the difference in cost. On one meter it agrees with the band of the ratio,
// and it still stands when the base is zero.
Verdict verdict_on(const Estimate<Money>& saving) {
  if (saving.low > Money(0)) return Verdict::cheaper;
  if (saving.high < Money(0)) return Verdict::costlier;
  return saving.low == Money(0) && saving.high == Money(0) ? Verdict::same : Verdict::unclear;
}

VerdictBar bar_on(const VariantResult& variant, const Sample& base) {
  if (variant.rows.match == RowMatch::different) return VerdictBar::other_rows;
  if (variant.rows.match == RowMatch::check_failed) return VerdictBar::row_check_failed;
  if (variant.sample.may_be_cached) return VerdictBar::cached;
  return base.may_be_cached ? VerdictBar::base_cached : VerdictBar::none;
}

std::vector<std::size_t> ranking_of(const std::vector<VariantResult>& variants,
                                    std::size_t scenario) {
  std::vector<std::size_t> ranking(variants.size() - 1);
  std::iota(ranking.begin(), ranking.end(), 1);
  std::ranges::stable_sort(ranking, {}, [&](std::size_t i) {
    const PricedVariant& priced = variants[i].priced[scenario];
    const double saving = priced.saving_per_run.value.count();
    return std::tuple(variants[i].rows.bars_verdict(), priced.verdict == Verdict::costlier,
                      priced.verdict != Verdict::cheaper, known(saving) ? -saving : infinity);
  });
  return ranking;
}

MoreRuns runs_to_settle(const Sample& base, const Sample& variant, const Scenario& scenario,
                        const PriceList& prices, Simulator& simulator) {
  Graph graph;
  Rates rates(scenario, prices, graph);
  const auto cost = [&](const Sample& sample) {
    return cost_per_run(sample, rates, graph).count();
  };
  return more_runs(
      {base, variant}, {Money(at_means(cost(base))), Money(at_means(cost(variant)))},
      [&](const std::vector<Sample>& samples, Simulator& rough) {
        return rough.simulate(std::array{cost(samples[0]) - cost(samples[1])}).bands[0];
      },
      simulator);
}

// Fills in all but the variant's sample, and returns the prices used under each scenario.
std::vector<PricesUsed> weigh(VariantResult& variant, const Sample& base,
                              const Assumption<Volume>& volume, const PricingContext& pricing,
                              Simulator& simulator) {
  Graph graph;
  Estimates estimates;
  const Sample& sample = variant.sample;
  const auto weigh_meter = [&](auto meter, auto& result) {
    const auto mean = (sample.*meter).drawn(graph, sample.stream);
    estimates.want(result.mean, mean);
    estimates.want(result.ratio, mean / (base.*meter).drawn(graph, base.stream));
  };
  weigh_meter(&Sample::slot_time, variant.slot_time);
  weigh_meter(&Sample::billed, variant.billed);
  weigh_meter(&Sample::elapsed, variant.elapsed);

  const auto runs = volume.drawn(graph) / unit::query;
  std::vector<PricesUsed> used;
  variant.priced.resize(pricing.scenarios.size());
  for (PricedVariant& priced : variant.priced) {
    Rates rates(pricing.scenarios[used.size()], pricing.prices, graph);
    const Drawn<Money> cost = cost_per_run(sample, rates, graph, volume.drawn(graph));
    priced.line = line_of("one run", charges_of(sample, rates, graph, volume.drawn(graph)));
    const Drawn<Money> saving = &sample == &base
                                    ? Drawn<Money>(0)
                                    : cost_per_run(base, rates, graph, volume.drawn(graph)) - cost;
    if (rates.used().overhead && &sample != &base) {
      const Scenario dedicated = rates.scenario().with(SlotCost::dedicated);
      Rates alone(dedicated, pricing.prices, graph);
      priced.saving_alone = Money(at_means(
          (cost_per_run(base, alone, graph) - cost_per_run(sample, alone, graph)).count()));
    }
    estimates.want(priced.cost_per_run, cost);
    estimates.want(priced.saving_per_run, saving);
    estimates.want(priced.cost_per_month, cost * runs);
    estimates.want(priced.saving_per_month, saving * runs);
    used.push_back(rates.used());
  }
  estimates.settle(simulator);
  if (variant.bar != VerdictBar::none) return used;
  for (std::size_t i = 0; i < variant.priced.size(); ++i) {
    PricedVariant& priced = variant.priced[i];
    priced.verdict = verdict_on(priced.saving_per_run);
    if (priced.verdict != Verdict::unclear || !known(priced.saving_per_run.value)) continue;
    priced.more_runs =
        runs_to_settle(base, sample, pricing.scenarios[i], pricing.prices, simulator);
  }
  return used;
}

}  // namespace

CompareResult compare(const JobTable& jobs, const RowChecks& checks, const ComparisonSpec& spec,
                      const PricingContext& pricing, Simulator& simulator) {
  const JobNames names(jobs, spec.grouping);
  const LineUp lined_up = line_up(jobs, names, spec.base);
  CompareResult result{{},
                       spec.volume,
                       pricing.accounts(),
                       pricing.prices,
                       simulator.sampling(),
                       lined_up.account,
                       lined_up.notes};

  for (const auto& [name, variants] : lined_up.comparisons) {
    Comparison& comparison = result.comparisons.emplace_back(Comparison{name, {}});
    for (Sample& sample : samples_of(jobs, names, variants)) {
      const NamedRuns& runs = variants[comparison.variants.size()];
      VariantResult& variant = comparison.variants.emplace_back();
      variant.sample = std::move(sample);
      variant.plan = plan_of(jobs, runs.runs);
      const NamedRuns& base = variants.front();
      const VariantResult& first = comparison.variants.front();
      if (&runs != &base) variant.rows = compare_rows(checks, base.runs, runs.runs);
      variant.bar = bar_on(variant, first.sample);
      if (&runs == &base) continue;
      variant.stages = likeness(first.plan.stages, variant.plan.stages);
      variant.records = likeness(first.plan.records, variant.plan.records);
      variant.ranks = ranks_of(jobs, names, base, runs);
      if (const auto note = row_note(variant.rows, base.name, variant_label(name, runs.name)))
        result.notes.push_back(*note);
    }
  }

  std::vector<std::pair<VariantResult*, const Sample*>> pairs;
  std::vector<LabelledSample> samples;
  for (auto& [name, variants, rankings] : result.comparisons) {
    for (VariantResult& variant : variants) {
      pairs.emplace_back(&variant, &variants.front().sample);
      samples.push_back({variant_label(name, variant.sample.name), &variant.sample});
    }
  }
  std::vector<std::vector<PricesUsed>> used(pairs.size());
  for_each_index(pairs.size(), [&](std::size_t i) {
    used[i] = weigh(*pairs[i].first, *pairs[i].second, spec.volume, pricing, simulator);
  });
  for (const auto& by_scenario : used) {
    for (std::size_t i = 0; i < by_scenario.size(); ++i)
      result.prices[i].used.merge(by_scenario[i]);
  }
  for (auto& [name, variants, rankings] : result.comparisons) {
    for (std::size_t i = 0; i < result.prices.size(); ++i)
      rankings.push_back(ranking_of(variants, i));
  }

  append(result.notes, sample_notes(samples, pricing.scenarios));
  append(result.notes, soundness_notes(jobs, lined_up.comparisons));
  append(result.notes, settle_query_prices(result.prices, pricing.prices));
  return result;
}

}  // namespace bqworth
