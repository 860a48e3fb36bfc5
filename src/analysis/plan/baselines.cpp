#include "analysis/plan/baselines.hpp"

#include <algorithm>

#include "analysis/history/costing.hpp"

namespace bqworth {

std::vector<std::vector<PricedReservation>> costs_by_baseline(const History& history,
                                                              const PricedReservation& like,
                                                              bool commitments) {
  constexpr int step = Reservation::step;
  auto pools = history.pools();
  const Pool pool(history, pools.begin()->first, std::move(pools.begin()->second));
  const LevelProfile profile(pool.demand, like.reservation.maximum);
  const double mean_slots =
      like.slots.used.in(unit::slot_second) / static_cast<double>(like.slots.billed.seconds());
  const int most =
      std::min(like.reservation.maximum,
               2 * std::max({like.reservation.baseline, static_cast<int>(mean_slots), 2 * step}));

  std::vector<std::vector<PricedReservation>> lines;
  for (const Commitment term : {Commitment::none, Commitment::one_year, Commitment::three_years}) {
    if (term != Commitment::none && !commitments) break;
    std::vector<PricedReservation>& line = lines.emplace_back();
    for (int baseline = 0; baseline <= most; baseline += step) {
      const Reservation reservation{baseline, like.reservation.maximum,
                                    term == Commitment::none ? 0 : baseline, term,
                                    like.reservation.fluid_scaling};
      line.push_back(priced_reservation(like.offer, reservation, profile, history.billed_time()));
    }
  }
  return lines;
}

}  // namespace bqworth
