#include "analysis/decide/proposal.hpp"

#include <array>
#include <utility>

#include "analysis/decide/cash_flow.hpp"
#include "analysis/decide/payback.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

// The cost lines of today's state and of one proposal.
struct Rivals {
  std::vector<CostLine> base;
  std::vector<CostLine> option;
  const Cycle* cycle = nullptr;  // of the option's first refresh, else the base's
};

Rivals rivals_of(const Option& option, CostFormulas& formulas) {
  const Option& base = formulas.inputs.model.options.front();
  const CostItem* refresh = option.first(ItemKind::refresh);
  if (refresh == nullptr) refresh = base.first(ItemKind::refresh);
  return {formulas.lines_of(base), formulas.lines_of(option),
          refresh != nullptr && refresh->cycle ? &*refresh->cycle : nullptr};
}

void weigh_waiting(Proposal& proposal, const Rivals& rivals, CostFormulas& formulas,
                   Estimates& estimates) {
  const auto waiting = [&](const std::vector<CostLine>& lines) {
    Drawn<WallTime> total;
    for (const CostLine& line : lines)
      total += line.waiting * first_month_count(line, formulas.timeline);
    return total;
  };
  const Drawn<WallTime> saved = waiting(rivals.base) - waiting(rivals.option);
  const Drawn<Money> rate = formulas.inputs.model.waiting_rate.drawn(formulas.graph);
  estimates.want(proposal.waiting_saved, saved / unit::month);
  if (!rate.count().is_unknown())
    estimates.want(proposal.waiting_value, rate * saved.in(unit::wall_hour) / unit::month);
}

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
      if (line.basis == Basis::once && !always) proposal.once_deferred = true;
      if (line.kind == ItemKind::monthly || line.kind == ItemKind::once) {
        proposal.cycle_is_all = false;
      }
    }
  }
  if (timeline.first_volume().count().is_unknown()) proposal.gaps.emplace_back("workload.queries");
  if (!timeline.growth(timeline.months() - 1).is(1)) proposal.steady = false;
}

}  // namespace

void weigh_months(Proposal& proposal, const Option& option, CostFormulas& formulas,
                  Estimates& estimates) {
  Rivals rivals = rivals_of(option, formulas);
  drop_common_lines(rivals.base, rivals.option);
  const auto paid = [&](const std::vector<CostLine>& lines, Period by) {
    Drawn<Money> total;
    for (const CostLine& line : lines) {
      if (line.basis == Basis::once)
        total += line.charge.cost() * formulas.timeline.falls_due(line, by);
    }
    return total;
  };
  const Saving saving = formulas.saving_of(option);
  proposal.months.resize(saving.by_month.size());
  estimates.want(proposal.saving_at_start,
                 paid(rivals.base, Period(0)) - paid(rivals.option, Period(0)));
  Drawn<Money> running;
  Drawn<Money> before;
  for (std::size_t month = 0; month < proposal.months.size(); ++month) {
    proposal.months[month].number = month + 1;
    const Period end(static_cast<double>(month + 1));
    running += saving.by_month[month];
    const Drawn<Money> so_far = running - (paid(rivals.option, end) - paid(rivals.base, end));
    estimates.want_value(proposal.months[month].saving, so_far - std::exchange(before, so_far));
    estimates.want(proposal.months[month].so_far, so_far);
  }
}

void weigh_proposal(Proposal& proposal, const Option& option, CostFormulas& formulas,
                    Simulator& simulator, Estimates& estimates) {
  const Timeline& timeline = formulas.timeline;
  Rivals rivals = rivals_of(option, formulas);
  weigh_waiting(proposal, rivals, formulas, estimates);
  drop_common_lines(rivals.base, rivals.option);
  describe(proposal, rivals, timeline);
  const Saving saving(CashFlow(rivals.base, timeline), CashFlow(rivals.option, timeline), timeline);
  estimates.want(proposal.monthly_saving, saving.by_month.front() / unit::month);
  estimates.want(proposal.net_present_value, saving.net_present_value);
  estimates.want_value(proposal.extra_once, saving.extra_once);
  estimates.want_chance(proposal.probability_saves, saving.net_present_value.count());
  weigh_payback(proposal, saving, timeline, simulator, estimates);
  proposal.drivers = drivers_of(saving.net_present_value.count(), simulator.sampling().confidence);

  BreakEven& even = proposal.break_even;
  const Formula gain = saving.gain.count();
  const Formula outlay = saving.outlay.count();
  even.pays = weigh_crossing(even.per_month, gain, outlay, simulator, estimates);
  estimates.want_chance(even.probability_never, never_pays(gain, outlay));
  if (rivals.cycle == nullptr) return;
  const CycleTerms terms =
      cycle_terms(*rivals.cycle, rivals.base, rivals.option, timeline, formulas.graph);
  even.pays_per_refresh = weigh_crossing(even.per_refresh, terms.gain.count(), terms.outlay.count(),
                                         simulator, estimates);
  estimates.want_chance(even.probability_never_per_refresh,
                        never_pays(terms.gain.count(), terms.outlay.count()));
  estimates.want_value(even.today_per_refresh, terms.queries);
}

}  // namespace bqworth
