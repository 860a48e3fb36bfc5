#include "analysis/plan/commitment_outlook.hpp"

#include <algorithm>

#include "core/first_where.hpp"
#include "pricing/capacity/commitments.hpp"
#include "stats/estimates.hpp"

namespace bqworth {
namespace {

// A month's saving as a function of usage, which is 1 as it was in the history.
class MonthlySaving {
 public:
  MonthlySaving(const PricedReservation& purchase, const std::vector<Second>& levels,
                Money uncommitted, Period period)
      : fixed(paid_time(purchase.reservation, purchase.slots).committed * purchase.offer.price *
              unit::month.in(purchase.slots.billed.length())),
        uncommitted_(uncommitted * unit::month.in(period)),
        committed_steps_(static_cast<double>(purchase.reservation.committed) / Reservation::step),
        one_step_(levels.size() + 1),
        all_steps_(levels.size() + 1) {
    const Money step_second = unit::slot_second * Reservation::step * purchase.offer.price;
    for (std::size_t level = levels.size(); level-- > 0;) {
      const Money cost =
          step_second * (static_cast<double>(levels[level]) * unit::month.in(period));
      one_step_[level] = one_step_[level + 1] + cost;
      all_steps_[level] = all_steps_[level + 1] + cost * static_cast<double>(level);
    }
  }

  Money at(double usage) const {
    const double beyond = static_cast<double>(one_step_.size() - 1);
    const auto above = static_cast<std::size_t>(std::min(committed_steps_ / usage + 1, beyond));
    const Money autoscaled = all_steps_[above] * usage - one_step_[above] * committed_steps_;
    return uncommitted_ * usage - fixed - autoscaled;
  }

  Money fixed;

 private:
  Money uncommitted_;
  double committed_steps_;
  // In the seconds at or above each level, the cost of one step and of all their steps.
  std::vector<Money> one_step_;
  std::vector<Money> all_steps_;
};

// The saving is concave in usage and below zero at none, so it crosses zero once on the way to 1.
double break_even_fall(const MonthlySaving& saving) {
  if (saving.at(1) <= Money(0)) return 0;
  constexpr std::int64_t parts = std::int64_t{1} << 50;
  const auto usage = [](std::int64_t part) { return static_cast<double>(part) / double{parts}; };
  const auto pays = [&](std::int64_t part) { return saving.at(usage(part)) > Money(0); };
  return 1 - usage(first_where(std::int64_t{1}, parts, pays));
}

}  // namespace

CommitmentOutlook weigh_commitment(const PricedReservation& purchase,
                                   const std::vector<Second>& levels, Money uncommitted,
                                   Period period, const Assumption<Ratio>& growth,
                                   Simulator& simulator) {
  const MonthlySaving monthly(purchase, levels, uncommitted, period);
  const long months = std::lround(term_of(purchase.reservation.commitment).in(unit::month));
  const Kernel over_term = [&](std::span<const double* const> rates, std::span<double> savings) {
    for (std::size_t draw = 0; draw < savings.size(); ++draw) {
      const double each_month = std::pow(1 + rates[0][draw], 1.0 / 12);
      Money saving(0);
      double usage = 1;
      for (long month = 0; month < months; ++month) {
        saving += monthly.at(usage);
        usage *= each_month;
      }
      savings[draw] = saving.count();
    }
  };
  Graph graph;
  const Formula saving = computed(over_term, {growth.drawn(graph).count()});

  CommitmentOutlook outlook;
  outlook.obligation = monthly.fixed * static_cast<double>(months);
  outlook.break_even_fall = break_even_fall(monthly);
  Estimates estimates;
  estimates.want(outlook.saving, Drawn<Money>(saving));
  if (!growth.distribution.is_exact()) estimates.want_chance(outlook.chance_of_loss, 0 - saving);
  estimates.settle(simulator);
  return outlook;
}

}  // namespace bqworth
