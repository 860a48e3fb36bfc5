// What the user pays today: each job on the meter that it ran on.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/history/costing.hpp"
#include "analysis/pricing_context.hpp"

namespace bqworth {

// A reservation that the user has, and the scenario that holds its settings.
struct HeldReservation {
  std::string name;  // "admin:us.etl", or just "etl"
  Origin origin;
  Scenario scenario;
};

// One row of RESERVATIONS_TIMELINE.
struct ReservationMinute {
  std::string reservation;
  Second start = 0;
  SlotTime baseline{0};
  SlotTime autoscaled{0};
};

// What Google charged one reservation in the period.
struct ActualSlots {
  SlotTime baseline{0};
  SlotTime autoscaled{0};
  double coverage = 0;  // the share of the period for which there are rows
};

struct ReservationBill {
  std::string name;
  SlotTime used{0};
  std::optional<Scenario> scenario;  // the rest is unknown without one
  std::optional<SlotAccount> replayed;
  Money cost{unknown};
  MoneyPerMonth committed{0};
  Money still_owed{unknown};  // from the end of the period to that of the commitment
  std::optional<ActualSlots> actual;
};

struct CurrentBill {
  Costing costing;
  std::vector<PriceAccount> accounts;  // the first is that of the jobs on demand
  std::vector<ReservationBill> reservations;
  std::size_t jobs_without_meter = 0;  // that cost something; any makes the cost unknown
};

// Jobs that ran on demand are priced by the first scenario that is on demand, else at list
// price.
CurrentBill current_bill(const CostingContext& context, const PricingContext& pricing,
                         const std::vector<HeldReservation>& held);

// A timeline that has none of the reservations in the period is an InputError.
void add_actual(std::vector<ReservationBill>& reservations,
                const std::vector<ReservationMinute>& minutes, Span period);

}  // namespace bqworth
