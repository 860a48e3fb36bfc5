// Sources: Google's pages on editions, and on committed use discounts for BigQuery.
#include "pricing/capacity/commitments.hpp"

#include <array>

#include "pricing/capacity/stretches.hpp"

namespace bqworth {
namespace {

struct CommitmentTerms {
  std::string_view name;
  double years;
  double slot_discount;
  double spend_discount;
};

const CommitmentTerms& terms_of(Commitment commitment) {
  static constexpr std::array<CommitmentTerms, 3> all{
      {{"none", 0, 0, 0}, {"1y", 1, 0.2, 0.1}, {"3y", 3, 0.4, 0.2}}};
  return all.at(static_cast<std::size_t>(commitment));
}

// Only an absurd backlog runs on past this many hours. The last of them holds the rest.
constexpr Second most_hours = 100'000;

}  // namespace

Period term_of(Commitment commitment) { return unit::year * terms_of(commitment).years; }
std::string_view name_of(Commitment commitment) { return terms_of(commitment).name; }

PaidTime paid_time(const Reservation& reservation, const SlotAccount& account) {
  const SlotTime a_slot = unit::slot_second * static_cast<double>(account.billed.seconds());
  const SlotTime committed = a_slot * reservation.committed;
  return {committed * (1 - terms_of(reservation.commitment).slot_discount),
          account.standing - committed, account.autoscaled};
}

Span HourlySlots::span_of_hour(std::size_t hour) const {
  const Second from = start + static_cast<Second>(hour) * seconds_an_hour;
  return {from, from + seconds_an_hour};
}

HourlySlots autoscaled_by_hour(const Demand& demand, const Reservation& reservation, Span period) {
  HourlySlots result{period.start - period.start % seconds_an_hour, {}};
  for_each_stretch(demand, capacity_of(reservation), [&](const Stretch& stretch) {
    const int slots = stretch.autoscaled(reservation);
    for (Span rest = stretch.span; slots > 0 && !rest.empty();) {
      const Second number = std::min((rest.start - result.start) / seconds_an_hour, most_hours);
      const auto hour = static_cast<std::size_t>(number);
      const Span part = number == most_hours ? rest : rest.within(result.span_of_hour(hour));
      if (hour >= result.hours.size()) result.hours.resize(hour + 1);
      result.hours[hour] += unit::slot_second * (slots * static_cast<double>(part.seconds()));
      rest.start = part.end;
    }
  });
  return result;
}

void cover_by_spend(const SpendCommitment& spend, SlotPrice price, const BilledTime& billed,
                    PaidTime& paid, HourlySlots& autoscaled) {
  if (spend.term == Commitment::none || !(price > SlotPrice(0))) return;
  const SlotTime an_hour = spend.hourly / (price * (1 - terms_of(spend.term).spend_discount));
  const SlotTime covered = an_hour * billed.length().in(unit::hour);
  const SlotTime spare = std::max(SlotTime(0), covered - paid.baseline);
  paid.baseline = std::max(SlotTime(0), paid.baseline - covered);
  paid.autoscaled = SlotTime(0);
  for (std::size_t hour = 0; hour < autoscaled.hours.size(); ++hour) {
    const double share = billed.share_in(autoscaled.span_of_hour(hour));
    SlotTime& time = autoscaled.hours[hour];
    time = std::max(SlotTime(0), time - spare * share);
    paid.autoscaled += time;
  }
}

}  // namespace bqworth
