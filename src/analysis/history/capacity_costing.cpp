// Prices the slots that a replay of one reservation allocates.
#include <mutex>

#include "analysis/history/costing.hpp"
#include "core/parallel.hpp"
#include "pricing/capacity/commitments.hpp"
#include "pricing/capacity/shares.hpp"
#include "pricing/capacity/slot_lines.hpp"

namespace bqworth {
namespace {

// Slots that run on past the period are charged to its last day.
void spread_over_days(const History& history, const HourlySlots& autoscaled, SlotPrice price,
                      Span billed, Money standing, Costing& costing) {
  for (std::size_t hour = 0; hour < autoscaled.hours.size(); ++hour) {
    if (autoscaled.hours[hour] == SlotTime(0)) continue;
    costing.usage_by_day[history.day_at(autoscaled.span_of_hour(hour).start)] +=
        autoscaled.hours[hour] * price;
  }
  for (std::size_t day = 0; day < history.days.size(); ++day) {
    Span span = history.days[day].span;
    if (day + 1 == history.days.size()) span.end = billed.end;
    costing.by_day[day] =
        costing.usage_by_day[day] + standing * span.within(billed).length().in(billed.length());
  }
}

void spread_over_groups(const CostingContext& context, const Pool& pool, const CostShares& shares,
                        Money cost, Costing& costing) {
  const History& history = context.history;
  std::vector<ExactSum> sums(context.group_count());
  std::mutex merging;
  const auto share_rows = [&](std::size_t first, std::size_t last) {
    std::vector<ExactSum> own(sums.size());
    for_each_load(history.table, std::span(pool.rows).subspan(first, last - first),
                  [&](std::uint32_t row, const Load& load) {
                    own[context.groups->ids[row]].add(
                        shares.share_of({load.span.within(history.period), load.each}));
                  });
    const std::lock_guard lock(merging);
    for (std::size_t group = 0; group < sums.size(); ++group) sums[group].add(own[group]);
  };
  for_each_range(pool.rows.size(), share_rows, std::max<std::size_t>(sums.size(), 50'000));
  if (pool.demand.steps.empty()) {
    for (const std::uint32_t row : pool.rows) sums[context.groups->ids[row]].add(1);
  }
  ExactSum all;
  for (const ExactSum& sum : sums) all.add(sum.value());
  for (std::size_t group = 0; group < sums.size(); ++group) {
    if (sums[group].value() > 0)
      costing.by_group[group] = cost * (sums[group].value() / all.value());
  }
}

}  // namespace

Pool::Pool(const History& history, std::string place, JobRows jobs)
    : location(std::move(place)),
      rows(std::move(jobs)),
      demand(demand_of(history.table, rows, history.period)) {}

Costing cost_on_capacity(const CostingContext& context, const Pool& pool, Rates& rates) {
  const History& history = context.history;
  const Scenario& scenario = rates.scenario();
  const Reservation& reservation = scenario.reservation;
  Costing costing(context);
  const SlotAccount account = replay(pool.demand, reservation, history.period);
  costing.slots = account;

  const Drawn<Money> hourly =
      rates.charge(scenario.compute, account.charged().in(unit::slot_hour), pool.location).price;
  const SlotPrice price = context.expected(hourly) / unit::slot_hour;
  PaidTime paid = paid_time(reservation, account);
  HourlySlots autoscaled = autoscaled_by_hour(pool.demand, reservation, history.period);
  cover_by_spend(scenario.spend, price, account.billed, paid, autoscaled);

  const Period length = account.billed.length();
  const Drawn<Money> committed =
      hourly * paid.committed.in(unit::slot_hour) +
      Drawn<Money>(scenario.spend.hourly.count() * length.in(unit::hour));
  const Drawn<Money> standing = committed + hourly * paid.baseline.in(unit::slot_hour);
  costing.usage = hourly * paid.autoscaled.in(unit::slot_hour);
  costing.cost = standing + costing.usage;
  costing.committed = committed / length;
  costing.standing = standing / length;

  costing.lines = slot_lines(reservation, account.billed, paid, price);
  if (scenario.spend.hourly > Money(0))
    costing.lines.push_back(
        {"spend-based commitment", BillingUnit::hour, length / unit::hour, scenario.spend.hourly});
  for (BilledLine& line : costing.lines) line.label.append(", ").append(pool.location);

  const Money standing_cost = context.expected(standing);
  const Money cost = context.expected(costing.cost);
  spread_over_days(history, autoscaled, price, account.billed, standing_cost, costing);
  if (context.groups != nullptr) {
    const double standing_share = cost > Money(0) ? standing_cost.in(cost) : 0;
    spread_over_groups(context, pool, CostShares(pool.demand, reservation, account, standing_share),
                       cost, costing);
  }
  return costing;
}

}  // namespace bqworth
