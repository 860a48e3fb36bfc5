#include "analysis/history/bill.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "pricing/feature.hpp"
#include "stats/estimates.hpp"

namespace bqworth {
namespace {

// The cards of the days, and then of the groups.
std::vector<Card> cards_of(const History& history, const TextColumn* groups) {
  const std::size_t days = history.days.size() + 1;
  const std::size_t names = groups != nullptr ? groups->values.size() : 0;
  // With few groups a job is added once, to its group's card for that day.
  constexpr std::size_t most_pairs = 4096;
  const bool paired = names > 0 && days * names <= most_pairs;
  const auto add_row = [&](std::vector<Card>& cards, std::uint32_t row) {
    const std::size_t day = history.day_of(row);
    cards[paired ? day * names + groups->ids[row] : day].add(history.table, row);
    if (names > 0 && !paired) cards[days + groups->ids[row]].add(history.table, row);
  };
  const std::size_t count = paired ? days * names : days + names;
  auto found = folded(history.ended, std::vector<Card>(count), add_row, AddUp(), 10 * count);
  if (!paired) return found;
  std::vector<Card> cards(days + names);
  for (std::size_t pair = 0; pair < count; ++pair) {
    cards[pair / names].add(found[pair]);
    cards[days + pair % names].add(found[pair]);
  }
  return cards;
}

void fill_cards(Bill& result, const History& history, const TextColumn* groups) {
  const std::size_t days = history.days.size() + 1;
  const std::vector<Card> cards = cards_of(history, groups);
  const std::size_t count = cards.size();
  for (const BillingDay& day : history.days)
    result.days.push_back({date_text(day.date), cards[result.days.size()]});
  result.days.push_back({"", cards[days - 1]});
  result.groups.reserve(count - days);
  for (std::size_t card = days; card < count; ++card)
    result.groups.push_back({groups->values[card - days], cards[card]});
  for (const NamedCard& day : result.days) result.total.add(day.card);
  if (!history.cut) return;
  result.total.jobs += history.cut->ending_later;
  result.total.unknown_bytes_jobs += history.cut->ending_later;
}

Costing cost_of_pools(const CostingContext& context, const std::vector<Pool>& pools, Gap missing,
                      Rates& rates) {
  Costing costing(context);
  costing.missing = missing;
  if (pools.empty() && missing.jobs > 0) {
    costing.make_unknown();
    return costing;
  }
  costing.slots.emplace();
  for (const Pool& pool : pools) costing.add(cost_on_capacity(context, pool, rates));
  return costing;
}

// 0 if none is. The pools have been replayed for the scenario.
int quota_exceeded(const std::vector<Pool>& pools, const Scenario& scenario) {
  for (const Pool& pool : pools) {
    const auto replayed = pool.replays.find(scenario.reservation);
    const int quota = default_slot_quota(scenario.region.empty() ? pool.location : scenario.region);
    if (replayed != pool.replays.end() && replayed->second.account.peak > quota) return quota;
  }
  return 0;
}

// Jobs that end after the period used slots in it, and their bytes are not in its bill.
Costing without_later_bytes(Costing on_demand, const History& history) {
  if (!history.cut || history.cut->ending_later == 0) return on_demand;
  on_demand.hidden = {on_demand.hidden.jobs + history.cut->ending_later, unknown};
  if (history.ended.empty()) on_demand.make_unknown();
  return on_demand;
}

void want_figures(PricedHistory& priced, const CostingContext& context, const Costing& costing,
                  Estimates& estimates) {
  estimates.want(priced.cost, costing.cost);
  estimates.want(priced.monthly, projected(context, costing));
  priced.lines = costing.lines;
  priced.slots = costing.slots;
  priced.by_day = costing.by_day;
  priced.by_group = costing.by_group;
  priced.hidden = costing.hidden;
  priced.missing = costing.missing;
  priced.may_lack_jobs = context.history.may_lack_jobs();
  if (costing.slots && !context.can_share_slots())
    std::ranges::fill(priced.by_group, Money(unknown));
}

void require_meters(const Bill& result, const History& history) {
  for (std::size_t i = 0; i < result.scenarios.size(); ++i) {
    const Scenario& scenario = result.accounts[i].scenario;
    const PricedHistory& priced = result.scenarios[i];
    const bool none_left = std::ranges::none_of(
        result.scenarios, [](const PricedHistory& each) { return known(each.cost.value); });
    if (known(priced.cost.value) || result.accounts[i].unpriced() ||
        !(scenario.asked_for || none_left)) {
      continue;
    }
    const bool by_bytes = scenario.on_demand();
    if (by_bytes && history.cut) {
      throw InputError(
          scenario.origin,
          "on demand bills a job when it ends, and none of these ends within the dates",
          "Give dates that hold the jobs' ends");
    }
    throw InputError(
        scenario.origin,
        fmt::format("scenario {} cannot be priced: no job that it would charge for has {}",
                    in_quotes(scenario.name),
                    by_bytes ? "billed bytes" : "slot time, with a start and an end to the second"),
        "Export the jobs with `bqworth sql jobs`, or name your own columns with --column");
  }
}

}  // namespace

void require_one_currency(const Scenario& first, const Scenario& other) {
  if (other.currency == first.currency) return;
  throw InputError(other.origin,
                   fmt::format("{} is in {} and {} in {}", in_quotes(other.name),
                               other.currency.code, in_quotes(first.name), first.currency.code),
                   "Give every scenario the same currency and exchange_rate");
}

Bill bill(const History& history, const BillRequest& request, const PricingContext& pricing,
          Simulator& simulator) {
  const Scenario& first = pricing.scenarios.front();
  for (const Scenario& scenario : pricing.scenarios) require_one_currency(first, scenario);
  for (const HeldReservation& held : request.held) require_one_currency(first, held.scenario);
  Graph graph;
  const CostingContext context{history, request.groups, graph, simulator};
  Bill result;
  fill_cards(result, history, request.groups);
  const FeatureUse features = features_used(history.table, history.running);

  std::vector<Pool> pools;
  Gap missing;
  if (!std::ranges::all_of(pricing.scenarios, &Scenario::on_demand)) {
    for (auto& [location, rows] : history.pools())
      pools.emplace_back(history, location, std::move(rows));
    missing = missing_load(history.table, history.running);
  }
  result.pools = pools.size();

  Estimates estimates;
  CurrentBill current = current_bill(context, pricing, request.held);
  const bool all_on_demand = current.reservations.empty() && current.jobs_without_meter == 0;
  if (all_on_demand) current.costing = without_later_bytes(current.costing, history);
  result.jobs_without_meter = current.jobs_without_meter;
  result.scenarios.resize(pricing.scenarios.size());
  for (std::size_t i = 0; i < pricing.scenarios.size(); ++i) {
    const Scenario& scenario = pricing.scenarios[i];
    PricedHistory& priced = result.scenarios[i];
    priced.name = scenario.name;
    priced.lacks = lacking(scenario.compute, features);
    if (scenario.on_demand() && all_on_demand && !result.current_scenario) {
      result.current_scenario = i;
      want_figures(priced, context, current.costing, estimates);
      result.accounts.push_back({scenario, current.accounts.front().used});
      continue;
    }
    Rates rates(scenario, pricing.prices, graph, history.home);
    want_figures(priced, context,
                 scenario.on_demand()
                     ? without_later_bytes(cost_on_demand(context, history.ended, rates), history)
                     : cost_of_pools(context, pools, missing, rates),
                 estimates);
    if (!scenario.on_demand()) priced.slot_quota = quota_exceeded(pools, scenario);
    result.accounts.push_back({scenario, rates.used()});
  }
  require_prices(result.accounts, pricing.prices);
  if (current.accounts.size() > 1) require_prices(current.accounts, pricing.prices);
  result.current.name = "current";
  want_figures(result.current, context, current.costing, estimates);
  estimates.settle(simulator);
  require_meters(result, history);

  result.current_accounts = std::move(current.accounts);
  result.reservations = std::move(current.reservations);
  if (request.actual) add_actual(result.reservations, *request.actual, history.period);
  if (request.by_day) {
    result.groups = result.days;
    for (PricedHistory& priced : result.scenarios) priced.by_group = priced.by_day;
    result.current.by_group = result.current.by_day;
  }
  return result;
}

}  // namespace bqworth
