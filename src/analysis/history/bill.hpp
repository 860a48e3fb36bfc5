// What a history costs under each way of paying, and who spent it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/history/current.hpp"

namespace bqworth {

// The default limit on the wait of 95% of the work.
inline constexpr WallTime tolerable_delay = unit::wall_second * 10;

struct BillOptions {
  const TextColumn* groups = nullptr;
  bool by_day = false;
  bool by_single_table = false;  // `groups` are sets of tables, each to be shared among its tables
  std::vector<HeldReservation> held;
  std::optional<std::vector<ReservationMinute>> actual;
};

// The history under one way of paying.
struct PricedHistory {
  std::string name;
  // None for `current`, which may pay by several scenarios.
  std::optional<PriceAccount> account;
  bool is_today = false;
  Estimate<Money> cost;
  Estimate<MoneyPerMonth> monthly;
  BilledLines lines;
  std::optional<SlotAccount> slots;
  std::vector<Money> by_day;
  std::vector<Money> by_group;
  UnpricedJobs without_bytes;
  UnpricedJobs without_slots;
  FeatureUse lacks;            // of what the history uses
  bool may_lack_jobs = false;  // the export may be cut
  int slot_quota = 0;          // the location's default, if the replay goes above it

  bool is_priced() const { return known(cost.value); }
  bool at_least() const { return may_lack_jobs || without_bytes.jobs + without_slots.jobs > 0; }
  bool may_be_much_more() const {
    return may_lack_jobs || without_bytes.matters() || without_slots.matters();
  }
  bool too_slow() const { return slots && slots->delay.p95 > tolerable_delay; }
  bool ruled_out() const { return account && is_priced() && (too_slow() || !lacks.empty()); }
};

struct JobGroup {
  std::string name;  // empty for jobs without a value
  JobTotals totals;
};

struct Bill {
  JobTotals total;
  std::vector<JobGroup> days;          // as the history's, and one more for jobs without times
  std::vector<JobGroup> groups;        // in no order
  std::vector<PricedHistory> ways;     // the scenarios, and then `current`
  std::vector<PriceAccount> accounts;  // of the scenarios, and of any other that `current` pays by
  std::vector<ReservationBill> reservations;
  std::size_t jobs_without_meter = 0;
  std::size_t pools = 0;

  std::span<const PricedHistory> scenarios() const { return {ways.data(), ways.size() - 1}; }
  const PricedHistory& current() const { return ways.back(); }
};

// Costs in two currencies cannot be ranked, so scenarios that differ in it are an InputError.
void require_one_currency(const Scenario& first, const Scenario& other);

Bill bill(const History& history, const BillOptions& options, const PricingContext& pricing,
          Simulator& simulator);

}  // namespace bqworth
