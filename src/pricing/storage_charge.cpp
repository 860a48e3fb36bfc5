#include "pricing/storage_charge.hpp"

namespace bqworth {

Rate storage_rate(StorageBilling billing, StorageAge age) {
  if (billing == StorageBilling::logical) {
    return age == StorageAge::active ? Rate::active_logical : Rate::long_term_logical;
  }
  return age == StorageAge::active ? Rate::active_physical : Rate::long_term_physical;
}

Charge storage_charge(Rates& rates, Drawn<Bytes> size, Drawn<Period> held, StorageAge age) {
  return rates.charge(storage_rate(rates.scenario().storage_billing, age),
                      size.in(unit::gib)*held.in(unit::month), {});
}

Period retention(const Scenario& scenario) {
  constexpr Period fail_safe = unit::day * 7;
  return scenario.storage_billing == StorageBilling::physical ? scenario.time_travel + fail_safe
                                                              : Period(0);
}

}  // namespace bqworth
