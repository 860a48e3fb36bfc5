// What running one job costs: billed bytes on demand, slot time on capacity.
#pragma once

#include <string>

#include "core/job_kinds.hpp"
#include "pricing/capacity/query_cost.hpp"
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
  std::vector<RunShape> shapes = std::vector<RunShape>(1);
  Drawn<Volume> volume{unknown};  // how often it runs
};

Charge on_demand_charge(Rates& rates, Drawn<Bytes> billed, const Tariff& tariff);

// What the job costs on the scenario's own meter. Capacity is billed on slots allocated, not on
// slot time used.
Charge job_charge(Rates& rates, const Usage& usage, const Tariff& tariff);

}  // namespace bqworth
