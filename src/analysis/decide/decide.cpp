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
  // `estimates` keeps the address of each line.
  result.lines.reserve(lines.size());
  result.once_lines.reserve(lines.size());
  for (const CostLine& line : lines) {
    const Formula count =
        line.basis == Basis::once ? timeline.falls_due(line) : first_month_count(line, timeline);
    if (count.is(0)) continue;
    const Charge& charge = line.charge;
    LineResult& shown = (line.basis == Basis::once ? result.once_lines : result.lines)
                            .emplace_back(LineResult{line.kind, line.label, charge.unit});
    estimates.want_value(shown.quantity, Drawn<Ratio>(charge.quantity * count));
    estimates.want_value(shown.price, charge.price);
    estimates.want_value(shown.cost, charge.cost() * count);
  }
}

// Each option is simulated apart. Its draws still pair with the others', as they share streams.
PricesUsed weigh_option(OptionResult& result, const DecisionInputs& inputs, const Option& option,
                        DecideParts parts, Simulator& simulator) {
  CostFormulas formulas(inputs);
  Estimates estimates;
  result.name = option.name;
  result.lacking = inputs.lacking(option);
  result.other_rows = inputs.evidence.other_rows.contains(option.name);
  result.unsafe = result.other_rows || option.unsafe(formulas.graph);
  result.caveats = caveats_of(option, inputs.model, inputs.evidence);
  const std::vector<CostLine> lines = formulas.lines_of(option);
  weigh_lines(result, lines, formulas.timeline, estimates);
  estimates.want(result.monthly_cost, formulas.monthly_cost(lines));
  if (&option != &inputs.model.options.front()) {
    Proposal& proposal = result.proposal.emplace();
    weigh_proposal(proposal, option, formulas, simulator, estimates);
    if (parts.cash_flow) weigh_months(proposal, option, formulas, estimates);
  }
  estimates.settle(simulator);

  if (parts.line_months) result.months = months_of(inputs, option, simulator);

  // Where one input moves both, the mean price is not the one that makes the line add up.
  for (auto* shown : {&result.lines, &result.once_lines}) {
    for (LineResult& line : *shown) {
      const double gap = std::abs((line.price * line.quantity.count() - line.cost).count());
      if (gap > 1e-9 * std::abs(line.cost.count())) line.price = line.cost / line.quantity.count();
    }
  }
  return formulas.rates.used();
}

std::optional<MoreRuns> runs_to_settle(const DecisionInputs& inputs, const Option& option,
                                       Simulator& simulator) {
  CostFormulas formulas(inputs);
  formulas.saving_of(option);
  const std::set<std::string> streams = formulas.graph.consulted();
  std::vector<std::optional<Money>> costs;
  for (const Sample& sample : inputs.evidence.samples) {
    const bool used = std::ranges::any_of(
        sample.streams(), [&](const std::string& stream) { return streams.contains(stream); });
    costs.emplace_back();
    if (!used || sample.runs > most_benchmark_runs) continue;
    costs.back() = Money(at_means(cost_per_run(sample, formulas.rates, formulas.graph).count()));
  }
  Evidence evidence = inputs.evidence;
  const DecisionInputs larger{inputs.model, evidence, inputs.scenario, inputs.prices};
  const auto saving = [&](const std::vector<Sample>& samples, Simulator& rough) {
    evidence.samples = samples;
    CostFormulas again(larger);
    return rough.simulate(std::array{again.saving_of(option).net_present_value.count()}).bands[0];
  };
  return more_runs(inputs.evidence.samples, costs, saving, simulator);
}

// The price of a TiB is that of an on-demand scenario in the same currency, else the list price.
double slot_hours_per_tib(const DecisionInputs& inputs, const PricingContext& pricing) {
  if (inputs.scenario.on_demand() || inputs.scenario.slot_cost != SlotCost::overhead)
    return unknown;
  const auto other = std::ranges::find_if(pricing.scenarios, [&](const Scenario& scenario) {
    return scenario.on_demand() && scenario.currency == inputs.scenario.currency;
  });
  Graph graph;
  Rates on_demand(other != pricing.scenarios.end() ? *other : inputs.scenario, inputs.prices, graph,
                  inputs.evidence.home);
  Rates capacity(inputs.scenario, inputs.prices, graph, inputs.evidence.home);
  const Usage hour{Drawn<Bytes>(unknown), Drawn<SlotTime>(unit::slot_hour.count())};
  return at_means((on_demand_charge(on_demand, Drawn<Bytes>(unit::tib.count()), {}).cost() /
                   job_charge(capacity, hour, {}).cost())
                      .count());
}

// The best option if slots were charged in another way. Every input stands at its mean, as a replay
// for each draw would be slow.
std::optional<std::size_t> best_when(SlotCost cost, const DecisionInputs& inputs) {
  const Scenario scenario = inputs.scenario.with(cost);
  const DecisionInputs other{inputs.model, inputs.evidence, scenario, inputs.prices};
  std::vector<Money> values(inputs.model.options.size());
  for (std::size_t i = 1; i < values.size(); ++i) {
    values[i] = Money(
        at_means(CostFormulas(other).saving_of(inputs.model.options[i]).net_present_value.count()));
  }
  return other.best_of(values);
}

void rank_options(ScenarioResult& result, const DecisionInputs& inputs) {
  constexpr std::size_t most_leading = 5;
  std::vector<Money> values{Money(0)};
  std::vector<std::size_t>& ranked = result.leading;
  for (std::size_t i = 1; i < result.options.size(); ++i) {
    values.push_back(result.options[i].proposal->net_present_value.value);
    if (inputs.allows(inputs.model.options[i])) ranked.push_back(i);
  }
  result.best = inputs.best_of(values);
  std::ranges::stable_sort(
      ranked, {}, [&](std::size_t i) { return known(values[i]) ? -values[i].count() : infinity; });
  for (const std::size_t i : ranked) {
    if (!result.options[i].unsafe && values[i] > Money(0) && !result.runner_up)
      (result.front_runner ? result.runner_up : result.front_runner) = i;
  }
  if (!result.front_runner && !ranked.empty() && known(values[ranked.front()]))
    result.front_runner = ranked.front();
  ranked.resize(std::min(ranked.size(), most_leading));
}

// If the band of the saving holds zero, finds what would settle its sign.
void suggest_settling(Proposal& proposal, const Option& option, const DecisionInputs& inputs,
                      Simulator& simulator) {
  const Estimate<Money>& value = proposal.net_present_value;
  if (inputs.evidence.volume_is_brief || value.low > Money(0) || value.high <= Money(0)) return;
  proposal.more_runs = runs_to_settle(inputs, option, simulator);
  const auto assumed = std::ranges::find_if(proposal.drivers, [&](const Driver& driver) {
    return std::ranges::none_of(inputs.evidence.samples, [&](const Sample& sample) {
      return std::ranges::count(sample.streams(), driver.stream) > 0;
    });
  });
  if (assumed != proposal.drivers.end()) proposal.assumption_to_narrow = assumed->stream;
}

void add_curves(ScenarioResult& result, const DecisionInputs& inputs, Simulator& simulator) {
  result.by_volume = volume_curves(inputs, result, simulator);
  Proposal& leader = *result.options[result.leading.front()].proposal;
  if (!leader.months.empty()) return;
  CostFormulas formulas(inputs);
  Estimates estimates;
  weigh_months(leader, inputs.model.options[result.leading.front()], formulas, estimates);
  Simulator lighter = simulator.with_at_most(Sampling().draws);
  estimates.settle(lighter);
}

// The notes on the model and its evidence. Some are doubts only under some of `scenarios`.
Notes evidence_notes(const DecideResult& result, std::span<const Scenario> scenarios) {
  Notes notes = result.model.notes;
  for (const OptionResult& option : result.scenarios.front().options) append(notes, option.caveats);
  append(notes, result.evidence.notes);
  append(notes, minimum_notes(result.model, result.evidence));
  std::vector<LabelledSample> samples;
  for (const Sample& sample : result.evidence.samples) samples.push_back({sample.name, &sample});
  append(notes, sample_notes(samples, scenarios));
  return notes;
}

void judge_scenario(ScenarioResult& scenario, const DecideResult& result,
                    const DecisionInputs& inputs, const PriceAccount& account,
                    Simulator& simulator) {
  rank_options(scenario, inputs);
  Notes notes = evidence_notes(result, {&inputs.scenario, 1});
  if (result.evidence.account) append(notes, result.evidence.account->input.notes);
  if (!account.unpriced())
    scenario.verdict = verdict_on(scenario, notes, result.evidence.volume_is_brief);
  if (account.assumes_overhead()) {
    scenario.elsewhere = {best_when(SlotCost::dedicated, inputs),
                          best_when(SlotCost::prepaid, inputs)};
  }
  scenario.flips = flips_of(inputs, account.used, simulator);
  if (const auto leader = scenario.front_runner) {
    suggest_settling(*scenario.options[*leader].proposal, inputs.model.options[*leader], inputs,
                     simulator);
  }
  if (result.parts.curves && !scenario.leading.empty()) add_curves(scenario, inputs, simulator);
}

}  // namespace

DecideResult decide(const Model& model, const Evidence& evidence, const PricingContext& pricing,
                    Simulator& simulator, DecideParts parts, const SweepRequest& swept) {
  DecideResult result{model, evidence,           pricing.prices, simulator.sampling(),
                      parts, pricing.accounts(), swept.axes};
  const Evidence drawn = with_mixes_drawn_once(model, evidence);
  const std::size_t options = model.options.size();
  std::vector<DecisionInputs> inputs;
  for (const Scenario& scenario : pricing.scenarios) {
    inputs.push_back({model, drawn, scenario, pricing.prices});
    result.scenarios.emplace_back().options.resize(options);
  }

  std::vector<PricesUsed> used(inputs.size() * options);
  for_each_index(used.size(), [&](std::size_t i) {
    used[i] = weigh_option(result.scenarios[i / options].options[i % options], inputs[i / options],
                           model.options[i % options], parts, simulator);
  });
  for (std::size_t i = 0; i < used.size(); ++i) result.prices[i / options].used.merge(used[i]);
  result.notes = evidence_notes(result, pricing.scenarios);
  append(result.notes, settle_query_prices(result.prices, pricing.prices));

  InputNames& names = result.input_names = model.input_names;
  names.insert(swept.model.input_names.begin(), swept.model.input_names.end());
  add_input_names(names, drawn);
  for (const Scenario& scenario : pricing.scenarios) add_input_names(names, scenario);
  for (const Scenario& scenario : swept.scenarios) add_input_names(names, scenario);

  std::size_t cases = used.size();
  for (const SweepAxis& axis : result.axes) cases *= axis.values.size();
  Simulator lighter = simulator.with_at_most(sweep_draws(cases));
  result.sweep_draws = lighter.sampling().draws;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    ScenarioResult& scenario = result.scenarios[i];
    judge_scenario(scenario, result, inputs[i], result.prices[i], simulator);
    scenario.slot_hours_per_tib = slot_hours_per_tib(inputs[i], pricing);
    if (result.axes.empty()) continue;
    scenario.sweep =
        sweep({swept.model, drawn, swept.scenarios[i], pricing.prices}, result.axes, lighter);
  }
  return result;
}

}  // namespace bqworth
