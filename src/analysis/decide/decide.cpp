#include "analysis/decide/decide.hpp"

#include <algorithm>

#include "analysis/decide/caveats.hpp"
#include "analysis/decide/mixes.hpp"
#include "analysis/decide/proposal.hpp"
#include "analysis/runs/sample_notes.hpp"
#include "core/parallel.hpp"

namespace bqworth {
namespace {

void weigh_lines(OptionResult& result, const std::vector<CostLine>& lines, const Timeline& timeline,
                 Estimates& estimates) {
  result.lines.reserve(lines.size());
  for (const CostLine& line : lines) {
    const Formula count =
        line.basis == Basis::once ? timeline.falls_due(line) : first_month_count(line, timeline);
    if (count.is(0)) continue;
    const Charge& charge = line.charge;
    LineResult& shown = result.lines.emplace_back(LineResult{line.kind, line.label, charge.unit});
    estimates.want_value(shown.quantity, Drawn<Ratio>(charge.quantity * count));
    estimates.want_value(shown.price, charge.price);
    estimates.want_value(shown.cost, charge.cost() * count);
  }
}

// Each option is simulated apart. Its draws still pair with the others', as they share streams.
PricesUsed weigh_option(OptionResult& result, const Setup& setup, const Option& option,
                        const DecideRequest& request, Simulator& simulator) {
  Workings workings(setup);
  Estimates estimates;
  result.name = option.name;
  result.lacking = setup.lacking(option);
  result.other_rows = setup.evidence.other_rows.contains(option.name);
  result.unsafe = result.other_rows || option.unsafe(workings.graph);
  result.caveats = caveats_of(option, setup.model, setup.evidence);
  const std::vector<CostLine> lines = workings.lines_of(option);
  weigh_lines(result, lines, workings.timeline, estimates);
  estimates.want(result.monthly_cost, workings.monthly_cost(lines));
  if (&option != &setup.model.options.front()) {
    Proposal& proposal = result.proposal.emplace();
    weigh_proposal(proposal, option, workings, simulator, estimates);
    if (request.cash_flow) weigh_months(proposal, option, workings, estimates);
  }
  estimates.settle(simulator);

  if (request.line_months) result.months = months_of(setup, option, simulator);

  // Where one input moves both, the mean price is not the one that makes the line add up.
  for (LineResult& line : result.lines) {
    const double gap = std::abs((line.price * line.quantity.count() - line.cost).count());
    if (gap > 1e-9 * std::abs(line.cost.count())) line.price = line.cost / line.quantity.count();
  }
  return workings.rates.used();
}

std::optional<MoreRuns> runs_to_settle(const Setup& setup, const Option& option,
                                       Simulator& simulator) {
  Workings workings(setup);
  workings.saving_of(option);
  const std::set<std::string> streams = workings.graph.consulted();
  std::vector<std::optional<Money>> costs;
  for (const Sample& sample : setup.evidence.samples) {
    const bool used =
        streams.contains(sample.stream) || streams.contains(LineFit::slope_stream(sample.stream));
    costs.emplace_back();
    if (!used || sample.runs > most_benchmark_runs) continue;
    costs.back() = Money(at_means(cost_per_run(sample, workings.rates, workings.graph).count()));
  }
  Evidence evidence = setup.evidence;
  const Setup larger{setup.model, evidence, setup.scenario, setup.prices};
  const auto saving = [&](const std::vector<Sample>& samples, Simulator& rough) {
    evidence.samples = samples;
    Workings again(larger);
    return rough.simulate(std::array{again.saving_of(option).net_present_value.count()}).bands[0];
  };
  return more_runs(setup.evidence.samples, costs, saving, simulator);
}

// Against the on-demand scenario among those in use, else the list price in the same currency.
double slot_hours_per_tib(const Setup& setup, const PricingContext& pricing) {
  if (setup.scenario.on_demand() || setup.scenario.slot_cost != SlotCost::overhead) return unknown;
  const auto other = std::ranges::find_if(pricing.scenarios, [&](const Scenario& scenario) {
    return scenario.on_demand() && scenario.currency == setup.scenario.currency;
  });
  Graph graph;
  Rates on_demand(other != pricing.scenarios.end() ? *other : setup.scenario, setup.prices, graph,
                  setup.evidence.home);
  Rates capacity(setup.scenario, setup.prices, graph, setup.evidence.home);
  const Usage hour{Drawn<Bytes>(unknown), Drawn<SlotTime>(unit::slot_hour.count())};
  return at_means((on_demand_charge(on_demand, Drawn<Bytes>(unit::tib.count()), {}).cost() /
                   job_charge(capacity, hour, {}).cost())
                      .count());
}

// With every input at its mean, as a replay for each draw would be slow.
std::optional<std::size_t> best_when(SlotCost cost, const Setup& setup) {
  const Scenario scenario = setup.scenario.with(cost);
  const Setup other{setup.model, setup.evidence, scenario, setup.prices};
  std::vector<Money> values(setup.model.options.size());
  for (std::size_t i = 1; i < values.size(); ++i) {
    values[i] = Money(
        at_means(Workings(other).saving_of(setup.model.options[i]).net_present_value.count()));
  }
  return other.best_of(values);
}

void judge_scenario(ScenarioResult& result, const Setup& setup, Simulator& simulator) {
  std::vector<Money> values;
  Proposal* leader = nullptr;
  std::pair<bool, Money> lead;
  for (OptionResult& option : result.options) {
    values.push_back(option.proposal ? option.proposal->net_present_value.value : Money(0));
    if (!option.proposal || option.other_rows || !known(values.back())) continue;
    const std::pair rank(!option.unsafe && values.back() > Money(0), values.back());
    if (leader != nullptr && rank <= lead) continue;
    leader = &*option.proposal;
    lead = rank;
    result.front_runner = values.size() - 1;
  }
  result.best = setup.best_of(values);
  if (leader == nullptr || !result.front_runner || setup.evidence.volume_is_brief) return;
  const Estimate<Money>& value = leader->net_present_value;
  if (value.low > Money(0) || value.high <= Money(0)) return;
  leader->more_runs = runs_to_settle(setup, setup.model.options[*result.front_runner], simulator);
}

void add_curves(ScenarioResult& result, const Setup& setup, Simulator& simulator) {
  result.by_volume = volume_curves(setup, result, simulator);
  std::optional<Proposal>& leader = result.options[result.front_runner.value_or(0)].proposal;
  if (!leader || !leader->months.empty()) return;
  Workings workings(setup);
  Estimates estimates;
  weigh_months(*leader, setup.model.options[result.front_runner.value_or(0)], workings, estimates);
  Simulator lighter = simulator.with_at_most(Sampling().draws);
  estimates.settle(lighter);
}

}  // namespace

DecideResult decide(const Model& model, const Evidence& evidence, const PricingContext& pricing,
                    Simulator& simulator, const DecideRequest& request) {
  const Evidence drawn = with_mixes_drawn_once(model, evidence);
  const std::size_t options = model.options.size();
  DecideResult result{{},          pricing.accounts(), request.sweep.axes,      0,
                      model.notes, request.cash_flow,  evidence.volume_is_brief};
  std::vector<Setup> setups;
  for (const Scenario& scenario : pricing.scenarios) {
    setups.push_back({model, drawn, scenario, pricing.prices});
    result.scenarios.emplace_back().options.resize(options);
  }

  std::vector<PricesUsed> used(setups.size() * options);
  for_each_index(used.size(), [&](std::size_t i) {
    used[i] = weigh_option(result.scenarios[i / options].options[i % options], setups[i / options],
                           model.options[i % options], request, simulator);
  });
  for (std::size_t i = 0; i < used.size(); ++i) result.prices[i / options].used.merge(used[i]);

  std::vector<LabelledSample> samples;
  samples.reserve(evidence.samples.size());
  for (const Sample& sample : evidence.samples) samples.push_back({sample.name, &sample});
  for (const OptionResult& option : result.scenarios.front().options)
    append(result.notes, option.caveats);
  append(result.notes, evidence.notes);
  append(result.notes, minimum_notes(model, evidence));
  append(result.notes, sample_notes(samples, pricing.scenarios));
  append(result.notes, settle_query_prices(result.prices, pricing.prices));

  std::size_t cases = used.size();
  for (const SweepAxis& axis : result.axes) cases *= axis.values.size();
  Simulator lighter = simulator.with_at_most(sweep_draws(cases));
  result.sweep_draws = lighter.sampling().draws;
  for (std::size_t i = 0; i < setups.size(); ++i) {
    ScenarioResult& scenario = result.scenarios[i];
    judge_scenario(scenario, setups[i], simulator);
    if (result.prices[i].assumes_overhead())
      scenario.elsewhere = {best_when(SlotCost::dedicated, setups[i]),
                            best_when(SlotCost::prepaid, setups[i])};
    scenario.flips = flips_of(setups[i], result.prices[i].used, simulator);
    scenario.slot_hours_per_tib = slot_hours_per_tib(setups[i], pricing);
    if (request.curves) add_curves(scenario, setups[i], simulator);
    if (result.axes.empty()) continue;
    scenario.sweep = sweep({request.sweep.model, drawn, request.sweep.scenarios[i], pricing.prices},
                           result.axes, lighter);
  }
  return result;
}

}  // namespace bqworth
