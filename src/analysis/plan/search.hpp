// Finds the cheapest reservation of each kind that runs a demand within a delay.
#pragma once

#include <map>
#include <vector>

#include "pricing/capacity/autoscaler.hpp"

namespace bqworth {

// An edition that can be bought.
struct Offer {
  std::size_t scenario = 0;  // an index into the pricing context's
  Rate edition = Rate::enterprise;
  SlotPrice price{0};  // expected, pay as you go
};

struct PricedReservation {
  Offer offer;
  Reservation reservation;
  SlotAccount slots;
  Money cost{0};
};

// `profile` must be a replay at the reservation's capacity.
PricedReservation priced_reservation(const Offer& offer, const Reservation& reservation,
                                     const LevelProfile& profile, const BilledTime& period);

struct SearchLimits {
  static constexpr int most_slots = 100'000;

  WallTime delay{0};  // of 95% of the work
  bool commitments = false;
  // The most steps of demand to replay in all. If every maximum would take more, fewer are tried.
  std::size_t effort = 20'000'000;
};

// A baseline without a commitment costs what autoscaled slots do, and for longer, and a commitment
// above the baseline acts as a baseline. So only reservations whose baseline is their commitment
// need to be tried.
class Search {
 public:
  Search(const Demand& demand, BilledTime period, SearchLimits limits);

  // For each offer, commitment and kind of scaling that can meet the delay, its cheapest
  // reservation; the cheapest first.
  std::vector<PricedReservation> best_of_each_kind(const std::vector<Offer>& offers) const;
  // The best of the same kind as `like`, at maxima from too small to ample.
  std::vector<PricedReservation> trade_off(const PricedReservation& like);

  const LevelProfile& profile(int maximum);
  bool tried_every_maximum() const { return tried_all_; }

 private:
  void replay_all(std::vector<int> maxima);
  int least_maximum();

  const Demand& demand_;
  BilledTime period_;
  SearchLimits limits_;
  int ample_;  // no maximum above this changes anything
  int least_ = 0;
  std::map<int, LevelProfile> profiles_;
  std::vector<int> maxima_;  // that meet the delay and are compared
  bool tried_all_ = true;
};

}  // namespace bqworth
