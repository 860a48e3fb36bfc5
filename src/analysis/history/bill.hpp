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
  bool lacks_features = false;  // that the history uses

  bool at_least() const { return hidden.jobs + missing.jobs > 0; }
  bool may_be_much_more() const { return hidden.matters() || missing.matters(); }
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

  FeatureUse features;
  std::size_t pools = 0;
};

// Costs in two currencies cannot be ranked, so scenarios that differ in it are an InputError.
void require_one_currency(const Scenario& first, const Scenario& other);

Bill bill(const History& history, const BillRequest& request, const PricingContext& pricing,
          Simulator& simulator);

}  // namespace bqworth
