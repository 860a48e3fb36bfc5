#include "pricing/job_charge.hpp"

namespace bqworth {
namespace {

Drawn<SlotTime> slot_time_charged(Rates& rates, const Usage& usage) {
  const Scenario& scenario = rates.scenario();
  if (scenario.slot_cost == SlotCost::overhead) return usage.slot_time * rates.overhead();
  if (scenario.slot_cost == SlotCost::dedicated)
    return charged_alone(usage.slot_time, usage.elapsed, usage.shapes, scenario.reservation);
  // The history is replayed at the means, and what it charges grows in step with the slot time.
  const SlotTime mean(at_means(usage.slot_time.count()));
  if (mean == SlotTime(0)) return {};
  const SlotTime charged =
      scenario.history->charged_for(mean, WallTime(at_means(usage.elapsed.count())), usage.shapes,
                                    Volume(at_means(usage.volume.count())));
  return usage.slot_time * (charged / mean).count();
}

}  // namespace

Charge on_demand_charge(Rates& rates, Drawn<Bytes> billed, const Tariff& tariff) {
  const Formula tib = tariff.work == Work::shared_pool ? 0 : billed.in(unit::tib);
  Charge charge = rates.charge(Rate::on_demand, tib, tariff.location);
  if (tariff.work == Work::create_model) charge.price = charge.price * rates.model_multiple();
  if (tariff.work == Work::mixed) charge.price = Drawn<Money>(unknown);
  return charge;
}

Charge job_charge(Rates& rates, const Usage& usage, const Tariff& tariff) {
  if (rates.scenario().on_demand()) return on_demand_charge(rates, usage.billed, tariff);
  if (tariff.work == Work::shared_pool || rates.scenario().slot_cost == SlotCost::prepaid) {
    return {BillingUnit::slot_hour, usage.slot_time.in(unit::slot_hour), Drawn<Money>(0)};
  }
  return rates.charge(rates.scenario().compute, slot_time_charged(rates, usage).in(unit::slot_hour),
                      tariff.location);
}

}  // namespace bqworth
