#include "pricing/job_charge.hpp"

namespace bqworth {

Charge on_demand_charge(Rates& rates, Drawn<Bytes> billed, const Tariff& tariff) {
  const Formula tib = tariff.work == Work::shared_pool ? 0 : billed.in(unit::tib);
  Charge charge = rates.charge(Rate::on_demand, tib, tariff.location);
  if (tariff.work == Work::create_model) charge.price = charge.price * rates.model_multiple();
  return charge;
}

Charge job_charge(Rates& rates, const Usage& usage, const Tariff& tariff) {
  if (rates.scenario().on_demand()) return on_demand_charge(rates, usage.billed, tariff);
  const Formula hours = tariff.work == Work::shared_pool ? 0 : usage.slot_time.in(unit::slot_hour);
  return rates.charge(rates.scenario().compute, hours * rates.overhead(), tariff.location);
}

}  // namespace bqworth
