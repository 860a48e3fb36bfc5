#include "analysis/decide/proposal.hpp"

#include "analysis/decide/cash_flow.hpp"
#include "analysis/decide/payback.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

// The value is where the expected costs cross, which is not the mean of the draws' crossings.
template <class Q>
std::optional<Pays> weigh_crossing(Estimate<Q>& target, Formula gain, Formula outlay,
                                   Simulator& simulator, Estimates& estimates) {
  const std::vector<double> expected = simulator.expected(std::array{gain, outlay});
  const std::optional<Pays> pays = when_it_pays(expected[0], expected[1]);
  target.value = Q(crossing(expected[0], expected[1], pays).constant());
  estimates.want_band(target, Drawn<Q>(crossing(gain, outlay, pays)));
  return pays;
}

Repayment expected_repayment(Repayment repayment, Simulator& simulator) {
  std::vector<Formula> formulas{repayment.debt.count(), repayment.first_volume.count()};
  for (std::size_t month = 0; month < repayment.saving.size(); ++month) {
    formulas.insert(formulas.end(), {repayment.saving[month].count(), repayment.span[month],
                                     repayment.growth[month]});
  }
  const std::vector<double> values = simulator.expected(formulas);
  auto value = values.begin();
  repayment.debt = Drawn<Money>(*value++);
  repayment.first_volume = Drawn<Volume>(*value++);
  for (std::size_t month = 0; month < repayment.saving.size(); ++month) {
    repayment.saving[month] = Drawn<Money>(*value++);
    // Some draws of an uncertain horizon reach the month, so on average its saving is spread out.
    repayment.span[month] = repayment.span[month].is_constant() ? *value : 1;
    ++value;
    repayment.growth[month] = *value++;
  }
  return repayment;
}

void weigh_payback(Proposal& proposal, const Saving& saving, const Timeline& timeline,
                   Simulator& simulator, Estimates& estimates) {
  Repayment repayment{saving.extra_once, saving.by_month, {}, {}, timeline.first_volume()};
  for (std::size_t month = 0; month < timeline.months(); ++month) {
    repayment.span.push_back(timeline.span(month));
    repayment.growth.push_back(timeline.growth(month));
  }
  const Payback drawn = payback_of(repayment);
  estimates.want_band(proposal.payback, drawn.time);
  estimates.want_band(proposal.queries_to_repay, drawn.queries);
  const Payback expected = payback_of(expected_repayment(repayment, simulator));
  estimates.want_value(proposal.payback.value, expected.time);
  estimates.want_value(proposal.queries_to_repay.value, expected.queries);
}

void describe(Proposal& proposal, const Rivals& rivals, const Timeline& timeline) {
  proposal.cycle_is_all = rivals.cycle != nullptr;
  for (const auto* lines : {&rivals.base, &rivals.option}) {
    for (const CostLine& line : *lines) {
      if (!line.gap.empty()) add_once(proposal.gaps, line.gap);
      const bool always = line.from.count().is(0) && line.until.count().is(infinity);
      if (line.basis != Basis::once && !(always && line.growth.is(0))) proposal.steady = false;
      if (line.kind == ItemKind::monthly || line.kind == ItemKind::once) {
        proposal.cycle_is_all = false;
      }
    }
  }
  if (timeline.first_volume().count().is_unknown()) proposal.gaps.emplace_back("workload.queries");
  if (!timeline.growth(timeline.months() - 1).is(1)) proposal.steady = false;
}

}  // namespace

void weigh_proposal(Proposal& proposal, Rivals rivals, const Timeline& timeline, Graph& graph,
                    Simulator& simulator, Estimates& estimates) {
  drop_common_lines(rivals.base, rivals.option);
  describe(proposal, rivals, timeline);
  const Saving saving(CashFlow(rivals.base, timeline), CashFlow(rivals.option, timeline), timeline);
  estimates.want(proposal.monthly_saving, saving.by_month.front() / unit::month);
  estimates.want(proposal.net_present_value, saving.net_present_value);
  estimates.want_value(proposal.extra_once, saving.extra_once);
  estimates.want_chance(proposal.probability_saves, saving.net_present_value.count());
  weigh_payback(proposal, saving, timeline, simulator, estimates);

  BreakEven& even = proposal.break_even;
  const Formula gain = saving.gain.count();
  const Formula outlay = saving.outlay.count();
  even.pays = weigh_crossing(even.per_month, gain, outlay, simulator, estimates);
  estimates.want_chance(even.probability_never, never_pays(gain, outlay));
  if (rivals.cycle == nullptr) return;
  const CycleTerms terms = cycle_terms(*rivals.cycle, rivals.base, rivals.option, timeline, graph);
  even.pays_per_refresh = weigh_crossing(even.per_refresh, terms.gain.count(), terms.outlay.count(),
                                         simulator, estimates);
  estimates.want_chance(even.probability_never_per_refresh,
                        never_pays(terms.gain.count(), terms.outlay.count()));
  estimates.want_value(even.today_per_refresh, terms.queries);
}

}  // namespace bqworth
