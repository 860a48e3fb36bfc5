// What a history costs under each way of paying, and who spent it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/history/current.hpp"

namespace bqworth {

// The default limit on the wait of 95% of the work.
inline constexpr WallTime tolerable_delay = unit::wall_second * 10;

struct BillRequest {
  const TextColumn* groups = nullptr;
  bool by_day = false;
  std::vector<HeldReservation> held;
  std::optional<std::vector<ReservationMinute>> actual;
};

struct PricedHistory {
  std::string name;
  Estimate<Money> cost;
  Estimate<MoneyPerMonth> monthly;
  BilledLines lines;
  std::optional<SlotAccount> slots;
  std::vector<Money> by_day;
  std::vector<Money> by_group;
  Gap hidden;
  Gap missing;
  FeatureUse lacks;            // of what the history uses
  bool may_lack_jobs = false;  // the export may be cut
  int slot_quota = 0;          // the location's default, if the replay goes above it

  bool at_least() const { return may_lack_jobs || hidden.jobs + missing.jobs > 0; }
  bool may_be_much_more() const { return may_lack_jobs || hidden.matters() || missing.matters(); }
  bool ruled_out() const { return known(cost.value) && (too_slow() || !lacks.empty()); }
  bool too_slow() const { return slots && slots->delay.p95 > tolerable_delay; }
};

struct NamedCard {
  std::string name;  // empty for jobs without a value
  Card card;
};

struct Bill {
  Card total;
  std::vector<NamedCard> days;    // as the history's, and one more for jobs without times
  std::vector<NamedCard> groups;  // in no order
  std::vector<PricedHistory> scenarios;
  std::vector<PriceAccount> accounts;  // for each of those

  PricedHistory current;
  std::vector<PriceAccount> current_accounts;
  std::vector<ReservationBill> reservations;
  std::optional<std::size_t> current_scenario;  // the one that is today's way of paying

  std::size_t jobs_without_meter = 0;

  std::size_t pools = 0;
};

// Costs in two currencies cannot be ranked, so scenarios that differ in it are an InputError.
void require_one_currency(const Scenario& first, const Scenario& other);

Bill bill(const History& history, const BillRequest& request, const PricingContext& pricing,
          Simulator& simulator);

}  // namespace bqworth
