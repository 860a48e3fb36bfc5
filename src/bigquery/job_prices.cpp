#include "bigquery/job_prices.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "pricing/capacity/autoscaler.hpp"

namespace bqworth::bigquery {
namespace {

// A byte cap needs an on-demand price even if the user named only scenarios with slots. This makes
// one from such a scenario, without its discount, which may not hold on demand.
Scenario on_demand_beside(Scenario scenario) {
  scenario.name = info(Rate::on_demand).id;
  scenario.compute = Rate::on_demand;
  scenario.discount = Scenario().discount;
  scenario.notes.clear();
  return scenario;
}

// "ENTERPRISE_PLUS" is the rate "enterprise-plus".
std::string rate_id_of(const std::string& edition) {
  std::string id = lower_case(edition);
  std::ranges::replace(id, '_', '-');
  return id;
}

}  // namespace

JobPrices::JobPrices(const PricingContext& pricing, std::string_view location)
    : prices_(pricing.prices), location_(location_named(location)), accounts_(pricing.accounts()) {
  for (const auto& [scenario, used] : accounts_) {
    expects_slots_ = expects_slots_ || (scenario.asked_for && !scenario.on_demand());
    if (scenario.currency != currency()) {
      throw InputError(scenario.origin, "the scenarios differ in currency",
                       "A budget has one: give them the same");
    }
  }
  std::stable_partition(accounts_.begin(), accounts_.end(),
                        [](const PriceAccount& account) { return account.scenario.on_demand(); });
  if (!accounts_.front().scenario.on_demand())
    accounts_.insert(accounts_.begin(), {on_demand_beside(accounts_.front().scenario), {}});
  of_bytes(unit::tib, Work::query);
  require_prices({accounts_.front()}, prices_);
}

Money JobPrices::charged(PriceAccount& account, SlotCost slot_cost, const Usage& usage, Work work) {
  Graph graph;
  const Scenario scenario = account.scenario.with(slot_cost);
  Rates rates(scenario, prices_, graph, location_);
  const Money cost(at_means(job_charge(rates, usage, {location_, work}).cost().count()));
  account.used.merge(rates.used());
  return cost;
}

Money JobPrices::of_bytes(Bytes billed, Work work) {
  Usage usage;
  usage.billed = Drawn<Bytes>(billed.count());
  return charged(accounts_.front(), SlotCost::overhead, usage, work);
}

// The account of the edition's scenario, else the first that pays for slots, else null.
PriceAccount* JobPrices::slot_account(const std::string& edition) {
  PriceAccount* first = nullptr;
  for (PriceAccount& account : accounts_) {
    if (account.scenario.on_demand()) continue;
    if (info(account.scenario.compute).id == rate_id_of(edition)) return &account;
    if (first == nullptr) first = &account;
  }
  return first;
}

Money JobPrices::of_slots(const std::string& edition, SlotTime slot_time, WallTime elapsed) {
  PriceAccount* account = slot_account(edition);
  if (account == nullptr) return Money(unknown);
  Usage usage;
  usage.slot_time = Drawn<SlotTime>(slot_time.count());
  usage.elapsed = Drawn<WallTime>(elapsed.count());
  const Scenario& scenario = account->scenario;
  const Money cost = charged(*account, scenario.slot_cost, usage, Work::query);
  if (scenario.slot_cost != SlotCost::overhead || !scenario.overhead_assumed) return cost;
  // The assumed overhead is that of a busy reservation. A budget cannot count on one.
  counted_alone_ = true;
  return std::max(cost, charged(*account, SlotCost::dedicated, usage, Work::query));
}

SlotTime JobPrices::most_slot_time(const std::string& edition, WallTime elapsed) {
  const PriceAccount* account = slot_account(edition);
  if (account == nullptr) return SlotTime(unknown);
  return unit::slot_second * elapsed.in(unit::wall_second) *
         static_cast<double>(capacity_of(account->scenario.reservation));
}

std::string JobPrices::why_unpriced(const std::string& edition) {
  const PriceAccount* account = slot_account(edition);
  if (account == nullptr) {
    return "The project runs on a reservation, and no scenario pays for slots. Add one, as with "
           "--scenario enterprise.";
  }
  if (!account->unpriced()) return "A job gave neither its cost nor its limits.";
  return fmt::format("Slot time cannot be counted: {}.", account->gap(prices_));
}

std::vector<PriceAccount> JobPrices::accounts_used() const {
  std::vector<PriceAccount> used = accounts_;
  std::erase_if(used, [](const PriceAccount& account) {
    return !account.scenario.asked_for && account.used.listed.empty() && account.used.own.empty() &&
           !account.unpriced();
  });
  return used;
}

}  // namespace bqworth::bigquery
