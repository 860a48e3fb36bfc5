// Which edition, baseline, commitment and maximum to buy for a history, or none.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/history/bill.hpp"
#include "analysis/plan/bet.hpp"
#include "analysis/plan/split.hpp"

namespace bqworth {

inline constexpr Period shortest_for_commitment = unit::day * 28;

struct PlanRequest {
  WallTime max_delay = tolerable_delay;
  Assumption<Ratio> growth = Assumption<Ratio>::exactly(Ratio(0));  // a year
  const TextColumn* split_by = nullptr;
};

struct PlanCandidate {
  std::size_t scenario = 0;
  std::optional<SetUp> set_up;  // none on demand
  Money cost{unknown};
  MoneyPerMonth monthly{unknown};
  std::optional<Bet> bet;  // with a commitment
  Gap gap;                 // jobs that the cost leaves out
  FeatureUse lacks;        // of what the history uses
  BilledLines lines = {};  // on demand

  bool committed() const { return set_up && set_up->reservation.committed > 0; }
  bool bad_bet() const {
    return bet && (bet->saving.value <= Money(0) || bet->chance_of_loss >= 0.5);
  }
  bool eligible() const { return lacks.empty() && !gap.matters() && !bad_bet(); }
};

struct Plan {
  std::vector<PlanCandidate> candidates;  // the best of each kind, the cheapest first
  std::size_t best = 0;
  std::size_t best_uncommitted = 0;
  std::vector<SetUp> trade_off;  // of the cheapest reservation that is eligible
  std::optional<Split> split;
  std::vector<PriceAccount> accounts;

  std::size_t jobs = 0;
  std::string location;
  int slot_quota = 0;  // the default there
  Gap missing;
  bool long_enough = false;  // for a commitment
  bool tried_every_maximum = true;
  bool outgrows_on_demand = false;  // a project's 2,000 slots would not meet the delay

  bool exceeds_quota(const SetUp& set_up) const { return set_up.reservation.maximum > slot_quota; }
};

// A history in several locations is an InputError, as each needs a plan of its own.
Plan plan(const History& history, const PlanRequest& request, const PricingContext& pricing,
          Simulator& simulator);

}  // namespace bqworth
