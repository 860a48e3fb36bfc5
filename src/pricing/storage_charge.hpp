// What keeping data costs, under logical or physical billing.
#pragma once

#include <cstdint>

#include "pricing/rates.hpp"

namespace bqworth {

enum class StorageAge : std::uint8_t { active, long_term };

// How long data must go unchanged to be billed as long-term.
inline constexpr Period time_to_long_term = unit::day * 90;

Rate storage_rate(StorageBilling billing, StorageAge age);

// `size` is logical or physical, as the scenario bills it.
Charge storage_charge(Rates& rates, Drawn<Bytes> size, Drawn<Period> held, StorageAge age);

// How long replaced data is still billed, at the active rate: time travel and then fail-safe under
// physical billing. Logical billing includes both.
Period retention(const Scenario& scenario);

}  // namespace bqworth
