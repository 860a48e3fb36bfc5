// What running one job costs: billed bytes on demand, slot time on capacity.
#pragma once

#include <string>

#include "core/job_table.hpp"
#include "pricing/rates.hpp"

namespace bqworth {

// What decides the rate of a job.
struct Tariff {
  std::string location;  // empty when it is not known
  Work work = Work::query;

  friend auto operator<=>(const Tariff&, const Tariff&) = default;
};

struct Usage {
  Drawn<Bytes> billed{unknown};
  Drawn<SlotTime> slot_time{unknown};
  Drawn<WallTime> elapsed{unknown};
};

Charge on_demand_charge(Rates& rates, Drawn<Bytes> billed, const Tariff& tariff);

// On the scenario's own meter. Capacity is billed on slots allocated, so the slot time used is
// multiplied by the scenario's overhead.
Charge job_charge(Rates& rates, const Usage& usage, const Tariff& tariff);

}  // namespace bqworth
