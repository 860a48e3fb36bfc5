// What some jobs of a history cost on one meter: in all, by day and by group.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "analysis/history/job_totals.hpp"
#include "core/text_column.hpp"
#include "pricing/billed_line.hpp"
#include "pricing/capacity/commitments.hpp"
#include "pricing/rates.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

// What every costing of one history shares.
struct CostingContext {
  const History& history;
  const TextColumn* groups;  // null when the jobs are not grouped
  Graph& graph;
  Simulator& simulator;

  std::size_t group_count() const { return groups != nullptr ? groups->values.size() : 0; }
  // False for a summary export that is grouped by a column which its rows of slot time lack.
  bool can_share_slots() const;
  Money expected(Drawn<Money> money) const;
};

// Amounts by day and by group are expectations.
struct Costing {
  explicit Costing(const CostingContext& context);

  Drawn<Money> cost{0};
  Drawn<Money> usage{0};              // what grows with the work, before the free tier
  Drawn<MoneyPerMonth> standing{0};   // baseline and commitments, paid even when idle
  Drawn<MoneyPerMonth> committed{0};  // the part of `standing` that cannot be stopped
  Drawn<MoneyPerMonth> free_tier{0};  // its worth in a projected month
  std::vector<Money> by_day;          // one more at the end, for jobs without times
  std::vector<Money> usage_by_day;
  std::vector<Money> by_group;
  BilledLines lines;  // that add up to `cost`
  std::optional<SlotAccount> slots;
  UnpricedJobs without_bytes;
  UnpricedJobs without_slots;

  void add(const Costing& part);
  void make_unknown();
};

// `rows` are some of those that ended in the period.
Costing cost_on_demand(const CostingContext& context, const JobRows& rows, Rates& rates);

// The jobs that share one reservation.
struct Pool {
  Pool(const History& history, std::string place, JobRows jobs);

  std::string location;
  JobRows rows;
  Demand demand;

  // A replay is kept for reuse, as editions that differ only in price have the same one.
  struct Replayed {
    SlotAccount account;
    HourlySlots autoscaled;
    // Each group's share of the cost. The key is the part of the cost that is paid even when idle.
    std::map<double, std::vector<double>> group_shares;
  };
  mutable std::map<Reservation, Replayed> replays;
};

// Replays the pool's jobs on the scenario's reservation, and prices that with its commitments.
Costing cost_on_capacity(const CostingContext& context, const Pool& pool, Rates& rates);

// A band needs this many whole days, so that it has seen every day of the week.
inline constexpr std::size_t days_for_a_band = 7;
// The indexes of the days that the files cover from midnight to midnight.
std::vector<std::size_t> whole_days(const History& history);
// A month of 730 hours, with the variation between days as its uncertainty.
Drawn<MoneyPerMonth> projected(const CostingContext& context, const Costing& costing);

}  // namespace bqworth
