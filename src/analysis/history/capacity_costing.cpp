// Prices the slots that a replay of one reservation allocates.
#include "analysis/history/costing.hpp"
#include "core/parallel.hpp"
#include "pricing/capacity/commitments.hpp"
#include "pricing/capacity/job_load.hpp"
#include "pricing/capacity/shares.hpp"
#include "pricing/capacity/slot_lines.hpp"

namespace bqworth {
namespace {

// Slots that run on past the period are charged to its last day.
void spread_over_days(const History& history, const HourlySlots& autoscaled, SlotPrice price,
                      const BilledTime& billed, Money standing, Costing& costing) {
  for (std::size_t hour = 0; hour < autoscaled.hours.size(); ++hour) {
    if (autoscaled.hours[hour] == SlotTime(0)) continue;
    costing.usage_by_day[history.day_at(autoscaled.span_of_hour(hour).start)] +=
        autoscaled.hours[hour] * price;
  }
  for (std::size_t day = 0; day < history.days.size(); ++day) {
    Span span = history.days[day].span;
    if (day + 1 == history.days.size()) span.end = billed.span.end;
    costing.by_day[day] = costing.usage_by_day[day] + standing * billed.share_in(span);
  }
}

std::vector<double> shares_of_groups(const CostingContext& context, const Pool& pool,
                                     const CostShares& shares) {
  const History& history = context.history;
  const auto share_rows = [&](std::vector<ExactSum>& sums, std::size_t first, std::size_t last) {
    for_each_load(history.table, std::span(pool.rows).subspan(first, last - first),
                  [&](std::uint32_t row, const Load& load) {
                    sums[context.groups->ids[row]].add(
                        shares.share_of({load.span.within(history.period), load.each}));
                  });
  };
  const std::size_t groups = context.group_count();
  auto sums =
      folded_ranges(pool.rows.size(), std::vector<ExactSum>(groups), share_rows, AddUp(), groups);
  if (pool.demand.steps.empty()) {
    for (const std::uint32_t row : pool.rows) sums[context.groups->ids[row]].add(1);
  }
  ExactSum all;
  for (const ExactSum& sum : sums) all.add(sum.value());
  std::vector<double> parts;
  parts.reserve(sums.size());
  for (const ExactSum& sum : sums) parts.push_back(sum.value() > 0 ? sum.value() / all.value() : 0);
  return parts;
}

Pool::Replayed& replay_of(const Pool& pool, const Reservation& reservation,
                          const BilledTime& period) {
  const auto [entry, is_new] = pool.replays.try_emplace(reservation);
  Pool::Replayed& replayed = entry->second;
  const auto fill = [&](std::size_t part) {
    if (part == 0) replayed.account = replay(pool.demand, reservation, period);
    if (part == 1) replayed.autoscaled = autoscaled_by_hour(pool.demand, reservation, period.span);
  };
  if (is_new) for_each_index(2, fill, pool.demand.steps.size() < rows_a_thread ? 2 : 1);
  return replayed;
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
  Pool::Replayed& replayed = replay_of(pool, reservation, history.billed_time());
  const SlotAccount& account = replayed.account;
  costing.slots = account;

  const Drawn<Money> hourly =
      rates.charge(scenario.compute, account.charged().in(unit::slot_hour), pool.location).price;
  const SlotPrice price = context.expected(hourly) / unit::slot_hour;
  PaidTime paid = paid_time(reservation, account);
  HourlySlots autoscaled = replayed.autoscaled;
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
    std::vector<double>& parts = replayed.group_shares[standing_share];
    if (parts.empty()) {
      parts = shares_of_groups(context, pool,
                               CostShares(pool.demand, reservation, account, standing_share));
    }
    for (std::size_t group = 0; group < parts.size(); ++group) {
      if (parts[group] > 0) costing.by_group[group] = cost * parts[group];
    }
  }
  return costing;
}

}  // namespace bqworth
