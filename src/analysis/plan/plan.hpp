// Which edition, baseline, commitment and maximum to buy for a history, or none.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/history/bill.hpp"
#include "analysis/plan/commitment_outlook.hpp"
#include "analysis/plan/split.hpp"

namespace bqworth {

inline constexpr Period shortest_for_commitment = unit::day * 28;

struct PlanOptions {
  WallTime max_delay = tolerable_delay;
  Assumption<Ratio> growth = Assumption<Ratio>::exactly(Ratio(0));  // a year
};

struct PlanCandidate {
  std::string name;  // "enterprise, 1y, fluid"
  std::size_t scenario = 0;
  std::optional<PricedReservation> purchase;  // none on demand
  Money cost{unknown};
  MoneyPerMonth monthly{unknown};
  std::optional<CommitmentOutlook> outlook;  // with a commitment
  UnpricedJobs gap;                          // jobs that the cost leaves out
  FeatureUse lacks;                          // of what the history uses
  BilledLines lines = {};

  bool committed() const { return purchase && purchase->reservation.committed > 0; }
  bool likely_to_lose() const {
    return outlook && (outlook->saving.value <= Money(0) || outlook->chance_of_loss >= 0.5);
  }
  bool eligible() const { return lacks.empty() && !gap.matters() && !likely_to_lose(); }
};

// How the best candidate stands to paying on demand.
enum class AgainstOnDemand : std::uint8_t { is_best, cheaper, refused, may_be_dearer, not_asked };

struct Plan {
  std::vector<PlanCandidate> candidates;  // the best of each kind, the cheapest first
  std::size_t best = 0;
  std::size_t best_uncommitted = 0;
  AgainstOnDemand standing = AgainstOnDemand::not_asked;
  std::optional<std::size_t> rival;  // on demand; or, if that is best, the cheapest reservation
  // The commitment that is advised, or else one that looks cheapest and is not.
  std::optional<std::size_t> commitment;
  bool sure = false;  // the jobs are typical, all are there, and on demand cannot be cheaper
  std::vector<PricedReservation> trade_off;  // of the cheapest reservation that is eligible
  std::optional<Split> split;
  Money split_saving{0};  // against the best way without a commitment; 0 if no split is cheaper
  std::vector<PriceAccount> accounts;

  std::size_t jobs = 0;
  std::string location;
  int slot_quota = 0;  // the default there
  UnpricedJobs missing;
  bool long_enough = false;  // for a commitment
  bool tried_every_maximum = true;
  bool outgrows_on_demand = false;  // a project's 2,000 slots would not meet the delay

  const Scenario& scenario(std::size_t index) const { return accounts[index].scenario; }
  bool exceeds_quota(const PricedReservation& purchase) const {
    return purchase.reservation.maximum > slot_quota;
  }
};

// A candidate for a reservation that was priced apart from the plan's own, such as a split's.
PlanCandidate candidate_for(const PricedReservation& purchase, const Scenario& scenario);

// A history in several locations is an InputError, as each needs a plan of its own.
Plan plan(const History& history, const TextColumn* split_by, const PlanOptions& options,
          const PricingContext& pricing, Simulator& simulator);

}  // namespace bqworth
