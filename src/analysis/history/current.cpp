#include "analysis/history/current.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/job_table.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "pricing/billable_bytes.hpp"
#include "pricing/capacity/job_load.hpp"

namespace bqworth {
namespace {

Scenario on_demand_today(const PricingContext& pricing) {
  const auto found = std::ranges::find_if(pricing.scenarios, &Scenario::on_demand);
  Scenario scenario = found != pricing.scenarios.end() ? *found : Scenario();
  scenario.asked_for = false;
  if (found != pricing.scenarios.end()) return scenario;
  const Scenario& first = pricing.scenarios.front();
  scenario.name = "on-demand";
  scenario.region = first.region;
  scenario.currency = first.currency;
  scenario.exchange_rate = first.exchange_rate;
  return scenario;
}

// The keys are reservation ids in lower case, as some sources write the location as US.
std::map<std::string, JobRows> rows_by_reservation(const History& history) {
  const TextColumn& column = history.table.reservation;
  std::map<std::string, JobRows> reservations;
  std::vector<JobRows*> by_id(column.values.size());
  for (const std::uint32_t row :
       rows_where(history.running, [&](std::uint32_t each) { return !column[each].empty(); })) {
    JobRows*& rows = by_id[column.ids[row]];
    if (rows == nullptr) rows = &reservations[lower_case(column[row])];
    rows->push_back(row);
  }
  return reservations;
}

// A reservation goes by its whole id, "admin:us.etl", or by its last part.
bool is_named(const std::string& id, const std::string& name) {
  return id == name || id.ends_with("." + name);
}

std::map<std::string, const HeldReservation*> matched(const std::vector<HeldReservation>& held,
                                                      const std::vector<std::string>& ids) {
  std::map<std::string, const HeldReservation*> settings;
  for (const HeldReservation& each : held) {
    const std::string name = lower_case(each.name);
    std::vector<std::string> fits;
    std::ranges::copy_if(ids, std::back_inserter(fits),
                         [&](const std::string& id) { return is_named(id, name); });
    if (fits.empty()) {
      throw InputError(
          each.origin, fmt::format("no job ran in {}", in_quotes(each.name)),
          ids.empty() ? "Export the column reservation_id too" : suggestion(name, ids));
    }
    if (fits.size() > 1 || !settings.emplace(fits.front(), &each).second) {
      throw InputError(each.origin,
                       fmt::format("{} is not one reservation's alone", in_quotes(name)),
                       fmt::format("Name {} once, and in full", listed(fits)));
    }
    if (each.scenario.on_demand()) {
      throw InputError(each.origin, fmt::format("{} is on demand", in_quotes(each.scenario.name)),
                       "Give a scenario with the reservation's edition and slots");
    }
  }
  return settings;
}

Money still_owed(const Scenario& scenario, MoneyPerMonth committed, Span period) {
  if (!scenario.commitment_ends) return committed == MoneyPerMonth(0) ? Money(0) : Money(unknown);
  const Second ends = pacific_midnight(*scenario.commitment_ends + std::chrono::days(1));
  if (ends < period.end) {
    throw InputError(scenario.origin,
                     fmt::format("the commitment ends on {}, before the history does",
                                 date_text(*scenario.commitment_ends)),
                     {"Give the date to which it was renewed, or price the days up to then apart",
                      {{Parameter::to}}});
  }
  return committed * Span{period.end, ends}.length();
}

}  // namespace

CurrentBill current_bill(const CostingContext& context, const PricingContext& pricing,
                         const std::vector<HeldReservation>& held) {
  const History& history = context.history;
  const JobTable& table = history.table;
  const auto on_demand = [&](std::uint32_t row) { return table.paid_by[row] == PaidBy::on_demand; };
  const Scenario by_bytes = on_demand_today(pricing);
  Rates byte_rates(by_bytes, pricing.prices, context.graph, history.home);
  CurrentBill bill{
      cost_on_demand(context, rows_where(history.ended, on_demand), byte_rates), {}, {}};
  bill.accounts.push_back({by_bytes, byte_rates.used()});

  const auto lacks_meter = [&](std::uint32_t row) {
    const bool free = billable_bytes(table, row) == Bytes(0) && !has_load(table, row);
    return table.paid_by[row] == PaidBy::not_shown && !free;
  };
  for (const std::uint32_t row : rows_where(history.running, lacks_meter))
    bill.jobs_without_meter += table.jobs_in(row);
  if (bill.jobs_without_meter > 0) bill.costing.make_unknown();

  const std::map<std::string, JobRows> reservations = rows_by_reservation(history);
  std::vector<std::string> ids;
  ids.reserve(reservations.size());
  for (const auto& each : reservations) ids.push_back(each.first);
  const auto settings = matched(held, ids);
  for (const auto& [id, rows] : reservations) {
    ReservationBill& own = bill.reservations.emplace_back();
    own.name = id;
    const Pool pool(history, history.location(rows.front()), rows);
    const UnpricedJobs missing = missing_load(table, rows);
    const bool replayable =
        !history.period.empty() && (missing.jobs == 0 || pool.demand.peak() > 0);
    own.used = replayable ? slot_time_of(pool.demand.total()) : SlotTime(unknown);
    const auto given = settings.find(id);
    if (given != settings.end()) own.scenario = given->second->scenario;
    if (!own.scenario || !replayable) {
      bill.costing.make_unknown();
      continue;
    }
    Rates rates(*own.scenario, pricing.prices, context.graph, history.home);
    Costing costing = cost_on_capacity(context, pool, rates);
    costing.without_slots = missing;
    own.replayed = costing.slots;
    own.cost = context.expected(costing.cost);
    own.committed = context.expected(costing.committed * unit::month) / unit::month;
    own.still_owed = still_owed(*own.scenario, own.committed, history.period);
    bill.costing.add(costing);
    bill.accounts.push_back({*own.scenario, rates.used()});
  }
  return bill;
}

void add_actual(std::vector<ReservationBill>& reservations,
                const std::vector<ReservationMinute>& minutes, Span period) {
  constexpr Second minute = 60;
  bool any = false;
  for (const ReservationMinute& row : minutes) {
    const auto is_it = [&](const ReservationBill& each) {
      return is_named(each.name, row.reservation);
    };
    if (std::ranges::count_if(reservations, is_it) > 1) {
      throw InputError(Origin::of(Parameter::actual),
                       fmt::format("several reservations are named {}", in_quotes(row.reservation)),
                       "Export reservation_id too");
    }
    const auto own = std::ranges::find_if(reservations, is_it);
    // The minute after the period holds the last job's slots.
    if (own == reservations.end() || row.start + minute <= period.start ||
        row.start >= period.end + minute) {
      continue;
    }
    const auto inside =
        static_cast<double>(Span{row.start, row.start + minute}.within(period).seconds());
    ActualSlots& actual = own->actual ? *own->actual : own->actual.emplace();
    actual.baseline += row.baseline * (inside / minute);
    actual.autoscaled += row.autoscaled;
    actual.coverage += inside / static_cast<double>(period.seconds());
    any = true;
  }
  if (any) return;
  throw InputError(Origin::of(Parameter::actual),
                   "no row is of a reservation and a minute in which these jobs ran",
                   "Export the jobs with reservation_id, and both files for the same days");
}

}  // namespace bqworth
