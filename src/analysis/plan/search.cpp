#include "analysis/plan/search.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "core/first_where.hpp"
#include "core/parallel.hpp"
#include "pricing/capacity/commitments.hpp"
#include "pricing/feature.hpp"

namespace bqworth {
namespace {

int whole_steps(double slots) {
  const double steps =
      std::ceil(std::min<double>(slots, SearchLimits::most_slots) / Reservation::step);
  return std::max(static_cast<int>(steps), 1) * Reservation::step;
}

// Of reservations that cost the same: the one that binds least, waits least and is simplest.
bool is_better(const PricedReservation& a, const PricedReservation& b) {
  const auto rank = [](const PricedReservation& each) {
    const Reservation& own = each.reservation;
    return std::tuple(each.cost, own.commitment, own.committed, each.slots.delay.longest,
                      own.fluid_scaling, own.maximum);
  };
  return rank(a) < rank(b);
}

// The cheapest number of slots to commit. Each further 50 save less than the last, so the cost has
// one lowest point.
PricedReservation best_size(const Offer& offer, Reservation reservation,
                            const LevelProfile& profile, const BilledTime& period) {
  const auto with = [&](int steps) {
    reservation.baseline = reservation.committed = steps * Reservation::step;
    return priced_reservation(offer, reservation, profile, period);
  };
  if (reservation.commitment == Commitment::none) return with(0);
  return with(first_where(1, reservation.maximum / Reservation::step,
                          [&](int steps) { return !(with(steps + 1).cost < with(steps).cost); }));
}

}  // namespace

PricedReservation priced_reservation(const Offer& offer, const Reservation& reservation,
                                     const LevelProfile& profile, const BilledTime& period) {
  const SlotAccount slots =
      profile.account(standing_slots(reservation), reservation.fluid_scaling, period);
  return {offer, reservation, slots, paid_time(reservation, slots).total() * offer.price};
}

Search::Search(const Demand& demand, BilledTime period, SearchLimits limits)
    : demand_(demand),
      period_(std::move(period)),
      limits_(limits),
      ample_(whole_steps(static_cast<double>(demand.peak()) / one_slot)) {
  least_ = least_maximum();
  if (least_ > ample_) return;
  const int steps = (ample_ - least_) / Reservation::step + 1;
  const std::size_t affordable =
      std::max(limits.effort / (demand.steps.size() + 1000), std::size_t{6});
  tried_all_ = static_cast<std::size_t>(steps) <= affordable;
  // A smaller maximum packs work more tightly, so the cheapest is nearly always among the first.
  const int nearest = tried_all_ ? steps : static_cast<int>(affordable / 2);
  for (int step = 0; step < nearest; ++step) maxima_.push_back(least_ + step * Reservation::step);
  const double from = maxima_.back();
  for (int rung = 1; !tried_all_ && rung <= nearest; ++rung) {
    const double slots = from * std::pow(ample_ / from, static_cast<double>(rung) / nearest);
    maxima_.push_back(std::min(whole_steps(slots), ample_));
  }
  replay_all(maxima_);
}

const LevelProfile& Search::profile(int maximum) {
  return profiles_.try_emplace(maximum, demand_, maximum).first->second;
}

void Search::replay_all(std::vector<int> maxima) {
  std::erase_if(maxima, [&](int maximum) { return profiles_.contains(maximum); });
  maxima.erase(std::unique(maxima.begin(), maxima.end()), maxima.end());
  std::vector<std::optional<LevelProfile>> done(maxima.size());
  for_each_index(maxima.size(), [&](std::size_t i) { done[i].emplace(demand_, maxima[i]); });
  for (std::optional<LevelProfile>& each : done) {
    if (each) profiles_.emplace(each->capacity(), std::move(*each));
  }
}

// No work waits longer when there are more slots, so this can bisect.
int Search::least_maximum() {
  const auto enough = [&](int steps) {
    return meets_delay(demand_, steps * Reservation::step, limits_.delay);
  };
  return first_where(1, ample_ / Reservation::step + 1, enough) * Reservation::step;
}

std::vector<PricedReservation> Search::best_of_each_kind(const std::vector<Offer>& offers) const {
  std::vector<PricedReservation> best;
  for (const Offer& offer : offers) {
    const EditionLimits edition = limits_of(offer.edition);
    for (const Commitment term :
         {Commitment::none, Commitment::one_year, Commitment::three_years}) {
      if (term != Commitment::none && (!edition.has_baseline || !limits_.commitments)) continue;
      for (const bool fluid : {false, true}) {
        std::vector<PricedReservation> tried;
        for (const int maximum : maxima_) {
          if (maximum > edition.most_slots) break;
          tried.push_back(
              best_size(offer, {0, maximum, 0, term, fluid}, profiles_.at(maximum), period_));
        }
        if (!tried.empty()) best.push_back(std::ranges::min(tried, is_better));
      }
    }
  }
  std::ranges::stable_sort(best, is_better);
  return best;
}

std::vector<PricedReservation> Search::trade_off(const PricedReservation& like) {
  const Reservation& own = like.reservation;
  const int most = std::min(ample_, limits_of(like.offer.edition).most_slots);
  std::vector<int> maxima{own.maximum, most};
  for (const double share : {0.5, 0.75}) maxima.push_back(whole_steps(least_ * share));
  const auto between = std::ranges::lower_bound(maxima_, (own.maximum + most) / 2);
  if (between != maxima_.end()) maxima.push_back(std::min(*between, most));
  std::ranges::sort(maxima);
  maxima.erase(std::unique(maxima.begin(), maxima.end()), maxima.end());
  replay_all(maxima);

  std::vector<PricedReservation> rows;
  rows.reserve(maxima.size());
  for (const int maximum : maxima) {
    rows.push_back(best_size(like.offer, {0, maximum, 0, own.commitment, own.fluid_scaling},
                             profiles_.at(maximum), period_));
  }
  return rows;
}

}  // namespace bqworth
