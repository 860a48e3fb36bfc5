#include "analysis/history/costing.hpp"

#include <algorithm>

#include "core/job_table.hpp"
#include "stats/means.hpp"

namespace bqworth {
namespace {

void add_amounts(std::vector<Money>& totals, const std::vector<Money>& parts) {
  std::ranges::transform(totals, parts, totals.begin(), std::plus());
}

UnpricedJobs joined(UnpricedJobs a, UnpricedJobs b) {
  return {a.jobs + b.jobs, known(a.share + b.share) ? std::max(a.share, b.share) : unknown};
}

// The true cost of a day, as a multiple of the mean that was seen.
Distribution daily_error(const History& history, const Costing& costing) {
  std::vector<double> costs;
  for (const std::size_t day : whole_days(history)) {
    costs.push_back(costing.usage_by_day[day].in(unit::money) /
                    history.days[day].span.length().in(unit::day));
  }
  // Work that runs on for days after the period says nothing of how the days vary.
  const bool overruns =
      costing.slots && costing.slots->billed.span.end > history.period.end + seconds_a_day;
  if (costs.size() < days_for_a_band || overruns) return Distribution::single_run(1);
  // The first and last day are partial. One counts only if it cost more than a whole day does.
  const double usual = pooled_mean(costs).mean;
  const std::vector<std::size_t> whole = whole_days(history);
  for (const std::size_t day : {std::size_t{0}, history.days.size() - 1}) {
    const double cost = costing.usage_by_day[day].in(unit::money);
    if (cost > usual * 1.01 && std::ranges::count(whole, day) == 0) costs.push_back(cost);
  }
  const MeanEstimate daily = pooled_mean(costs);
  if (!(daily.mean > 0)) return Distribution::single_run(1);
  return MeanEstimate{1, daily.standard_error / daily.mean, daily.degrees_of_freedom}
      .distribution();
}

}  // namespace

bool CostingContext::can_share_slots() const {
  if (groups == nullptr) return true;
  bool in_totals = false;
  for (const std::uint32_t row : history.running) {
    if ((*groups)[row].empty()) continue;
    if (history.table.form[row] != RowForm::total) return true;
    in_totals = true;
  }
  return !in_totals;
}

Money CostingContext::expected(Drawn<Money> money) const {
  const Formula formula = money.count();
  return Money(formula.is_constant() ? formula.constant()
                                     : simulator.expected({&formula, 1}).front());
}

Costing::Costing(const CostingContext& context)
    : by_day(context.history.days.size() + 1),
      usage_by_day(by_day.size()),
      by_group(context.group_count()) {}

void Costing::add(const Costing& part) {
  cost += part.cost;
  usage += part.usage;
  standing += part.standing;
  committed += part.committed;
  free_tier += part.free_tier;
  add_amounts(by_day, part.by_day);
  add_amounts(usage_by_day, part.usage_by_day);
  add_amounts(by_group, part.by_group);
  lines.insert(lines.end(), part.lines.begin(), part.lines.end());
  if (part.slots) (slots ? *slots : slots.emplace()).add(*part.slots);
  without_bytes = joined(without_bytes, part.without_bytes);
  without_slots = joined(without_slots, part.without_slots);
}

void Costing::make_unknown() {
  cost = usage = Drawn<Money>(unknown);
  for (auto* amounts : {&by_day, &usage_by_day, &by_group})
    std::ranges::fill(*amounts, Money(unknown));
}

std::vector<std::size_t> whole_days(const History& history) {
  std::vector<std::size_t> whole;
  for (std::size_t day = 0; day < history.days.size(); ++day) {
    const Span span = history.days[day].span;
    if (span.within(history.period).seconds() == span.seconds() && history.coverage.holds(span))
      whole.push_back(day);
  }
  return whole;
}

Drawn<MoneyPerMonth> projected(const CostingContext& context, const Costing& costing) {
  const History& history = context.history;
  if (!known(history.represents) || costing.cost.count().is_unknown()) {
    return Drawn<MoneyPerMonth>(unknown);
  }
  const Formula error = context.graph.input("days", daily_error(history, costing));
  const Drawn<MoneyPerMonth> usage = costing.usage * error / history.represents - costing.free_tier;
  const bool may_be_free = !costing.free_tier.count().is(0);
  return costing.standing + (may_be_free ? Drawn<MoneyPerMonth>(greater(usage.count(), 0)) : usage);
}

}  // namespace bqworth
