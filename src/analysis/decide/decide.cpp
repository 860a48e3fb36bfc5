#include "analysis/decide/decide.hpp"

#include "analysis/decide/cash_flow.hpp"
#include "analysis/decide/mixes.hpp"
#include "analysis/decide/proposal.hpp"
#include "analysis/runs/sample_notes.hpp"
#include "core/parallel.hpp"

namespace bqworth {
namespace {

void weigh_lines(OptionResult& result, const std::vector<CostLine>& lines, const Timeline& timeline,
                 Estimates& estimates) {
  Drawn<Money> running;
  result.lines.reserve(lines.size());
  for (const CostLine& line : lines) {
    const bool once = line.basis == Basis::once;
    Charge charge = line.charge;
    charge.quantity =
        charge.quantity * (once ? timeline.falls_due(line) : first_month_count(line, timeline));
    LineResult& shown = result.lines.emplace_back(LineResult{line.kind, line.label, charge.unit});
    estimates.want_value(shown.quantity, Drawn<Ratio>(charge.quantity));
    estimates.want_value(shown.price, charge.price);
    estimates.want_value(shown.cost, charge.cost());
    if (!once) running += charge.cost();
  }
  estimates.want(result.monthly_cost, running / unit::month);
}

// Each option is simulated apart. Its draws still pair with the others', as they share streams.
PricesUsed weigh_option(OptionResult& result, const Model& model, const Option& option,
                        const Evidence& evidence, const Scenario& scenario, const PriceList& prices,
                        Simulator& simulator) {
  Graph graph;
  Rates rates(scenario, prices, graph, evidence.home);
  const Timeline timeline(model, graph);
  const std::vector<CostLine> lines = cost_lines(option, evidence, rates, graph);
  Estimates estimates;
  result.name = option.name;
  weigh_lines(result, lines, timeline, estimates);

  if (const Option& base = model.options.front(); &option != &base) {
    const CostItem* refresh = option.first(ItemKind::refresh);
    if (refresh == nullptr) refresh = base.first(ItemKind::refresh);
    const Cycle* cycle = refresh != nullptr && refresh->cycle ? &*refresh->cycle : nullptr;
    weigh_proposal(result.proposal.emplace(),
                   {cost_lines(base, evidence, rates, graph), lines, cycle}, timeline, graph,
                   simulator, estimates);
  }
  estimates.settle(simulator);

  // Where one input moves both, the mean price is not the one that makes the line add up.
  for (LineResult& line : result.lines) {
    const double gap = std::abs((line.price * line.quantity.count() - line.cost).count());
    if (gap > 1e-9 * std::abs(line.cost.count())) line.price = line.cost / line.quantity.count();
  }
  return rates.used();
}

std::optional<std::size_t> best_of(const std::vector<OptionResult>& options) {
  std::size_t best = 0;
  Money highest(0);
  for (std::size_t i = 0; i < options.size(); ++i) {
    const std::optional<Proposal>& proposal = options[i].proposal;
    if (!proposal) continue;
    if (!known(proposal->net_present_value.value)) return std::nullopt;
    if (proposal->net_present_value.value <= highest) continue;
    best = i;
    highest = proposal->net_present_value.value;
  }
  return best;
}

}  // namespace

DecideResult decide(const Model& model, const Evidence& evidence, const PricingContext& pricing,
                    Simulator& simulator) {
  const Evidence drawn = with_mixes_drawn_once(model, evidence);
  const std::size_t options = model.options.size();
  DecideResult result{{}, pricing.accounts(), model.notes};
  result.scenarios.assign(pricing.scenarios.size(), {std::vector<OptionResult>(options), {}});

  std::vector<PricesUsed> used(pricing.scenarios.size() * options);
  for_each_index(used.size(), [&](std::size_t i) {
    used[i] = weigh_option(result.scenarios[i / options].options[i % options], model,
                           model.options[i % options], drawn, pricing.scenarios[i / options],
                           pricing.prices, simulator);
  });
  for (std::size_t i = 0; i < used.size(); ++i) result.prices[i / options].used.merge(used[i]);
  for (ScenarioResult& scenario : result.scenarios) scenario.best = best_of(scenario.options);

  std::vector<LabelledSample> samples;
  samples.reserve(evidence.samples.size());
  for (const Sample& sample : evidence.samples) samples.push_back({sample.name, &sample});
  append(result.notes, sample_notes(samples));
  append(result.notes, settle_query_prices(result.prices, pricing.prices));
  return result;
}

}  // namespace bqworth
