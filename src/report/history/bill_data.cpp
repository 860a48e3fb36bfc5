// A bill as data for programs.
#include "report/history/bill_report.hpp"
#include "report/history/history_basis.hpp"

namespace bqworth {
namespace {

Data with_card(Data data, const Card& card) {
  const auto if_any = [](const ExactSum& sum) {
    return sum.any_known() ? sum.known_part() : unknown;
  };
  return std::move(data)
      .set("jobs", card.jobs)
      .set("billed_bytes", card.billed.value())
      .set("slot_ms", card.slot_ms.value())
      .set("cache_hit_rate", card.cache_hit_rate())
      .set("failed_jobs", card.failed)
      .set("unknown_bytes_jobs", card.unknown_bytes_jobs)
      .set("shuffled_bytes", if_any(card.shuffled))
      .set("spilled_bytes", if_any(card.spilled));
}

Data way_data(const PricedHistory& way) {
  Data data = Data::object()
                  .set("name", way.name)
                  .set("cost", way.cost.value)
                  .set("cost_is_lower_bound", way.at_least())
                  .set("monthly_cost", data_of(way.monthly));
  if (!way.slots) return std::move(data).set("charged_slot_seconds", Data());
  add_slot_data(data, *way.slots);
  return data;
}

Data card_data(const Bill& bill, const NamedCard& named, std::size_t index,
               std::vector<Money> PricedHistory::*amounts) {
  Data cost = Data::object();
  for (const PricedHistory& way : bill.scenarios) cost.set(way.name, (way.*amounts)[index]);
  return with_card(Data::object().set("name", named.name), named.card)
      .set("cost", std::move(cost))
      .set("current_cost", (bill.current.*amounts)[index]);
}

Data reservation_data(const ReservationBill& own) {
  Data replayed = own.replayed ? Data::object() : Data();
  if (own.replayed) add_slot_data(replayed, *own.replayed);
  Data actual;
  if (own.actual) {
    actual = Data::object()
                 .set("charged_slot_seconds",
                      (own.actual->baseline + own.actual->autoscaled).in(unit::slot_second))
                 .set("autoscaled_slot_seconds", own.actual->autoscaled.in(unit::slot_second))
                 .set("coverage", own.actual->coverage);
  }
  return Data::object()
      .set("name", own.name)
      .set("scenario", own.scenario ? Data(own.scenario->name) : Data())
      .set("cost", own.cost)
      .set("still_owed", own.still_owed)
      .set("replayed", std::move(replayed))
      .set("actual", std::move(actual));
}

}  // namespace

void add_bill_data(Data& data, const BillView& view) {
  const Bill& bill = view.bill;
  Data::List scenarios;
  Data::List reservations;
  Data::List groups;
  Data::List days;
  for (const PricedHistory& way : bill.scenarios) scenarios.push_back(way_data(way));
  for (const ReservationBill& own : bill.reservations)
    reservations.push_back(reservation_data(own));
  for (const std::size_t group : view.groups) {
    groups.push_back(card_data(bill, bill.groups[group], group, &PricedHistory::by_group));
  }
  for (std::size_t day = 0; day < view.history.days.size(); ++day) {
    days.push_back(card_data(bill, bill.days[day], day, &PricedHistory::by_day));
  }
  const bool ranked = view.cheapest != nullptr && !view.cheapest->may_be_much_more() &&
                      !view.history.cut && view.held_back(*view.cheapest) == nullptr;
  data.set("currency", view.money.currency.code)
      .set("totals", with_card(Data::object(), bill.total))
      .set("unknown_bytes_jobs", bill.total.unknown_bytes_jobs)
      .set("scenarios", std::move(scenarios))
      .set("cheapest", ranked ? Data(view.cheapest->name) : Data())
      .set("current", way_data(bill.current).set("reservations", std::move(reservations)))
      .set("groups", std::move(groups))
      .set("days", std::move(days));
}

}  // namespace bqworth
