#include "analysis/history/bill.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "pricing/feature.hpp"
#include "stats/estimates.hpp"

namespace bqworth {
namespace {

// The totals of the days, and then of the groups.
std::vector<JobTotals> totals_of(const History& history, const TextColumn* groups) {
  const std::size_t days = history.days.size() + 1;
  const std::size_t names = groups != nullptr ? groups->values.size() : 0;
  // With few groups a job is added once, to its group's totals for that day.
  constexpr std::size_t most_pairs = 4096;
  const bool paired = names > 0 && days * names <= most_pairs;
  const auto add_row = [&](std::vector<JobTotals>& sums, std::uint32_t row) {
    const std::size_t day = history.day_of(row);
    sums[paired ? day * names + groups->ids[row] : day].add(history.table, row);
    if (names > 0 && !paired) sums[days + groups->ids[row]].add(history.table, row);
  };
  const std::size_t count = paired ? days * names : days + names;
  auto found = folded(history.ended, std::vector<JobTotals>(count), add_row, AddUp(), 10 * count);
  if (!paired) return found;
  std::vector<JobTotals> sums(days + names);
  for (std::size_t pair = 0; pair < count; ++pair) {
    sums[pair / names].add(found[pair]);
    sums[days + pair % names].add(found[pair]);
  }
  return sums;
}

void add_totals(Bill& result, const History& history, const TextColumn* groups) {
  const std::size_t days = history.days.size() + 1;
  const std::vector<JobTotals> sums = totals_of(history, groups);
  const std::size_t count = sums.size();
  for (const BillingDay& day : history.days)
    result.days.push_back({date_text(day.date), sums[result.days.size()]});
  result.days.push_back({"", sums[days - 1]});
  result.groups.reserve(count - days);
  for (std::size_t group = days; group < count; ++group)
    result.groups.push_back({groups->values[group - days], sums[group]});
  for (const JobGroup& day : result.days) result.total.add(day.totals);
  if (!history.cut) return;
  result.total.jobs += history.cut->ending_later;
  result.total.unknown_bytes_jobs += history.cut->ending_later;
}

// No export says how much of a job each table caused, so its tables get equal shares of its cost
// and its figures. The job itself is counted under each.
void share_among_tables(Bill& result) {
  std::vector<JobGroup> tables;
  std::vector<std::vector<Money>> costs(result.ways.size());
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t set = 0; set < result.groups.size(); ++set) {
    std::vector<std::string_view> names = single_table_key().values_in(result.groups[set].name);
    if (names.empty()) names.emplace_back();
    const auto parts = static_cast<double>(names.size());
    JobTotals share = result.groups[set].totals;
    for (ExactSum* sum : {&share.billed, &share.slot_ms, &share.shuffled, &share.spilled})
      *sum = sum->divided_by(parts);
    for (const std::string_view name : names) {
      const auto [entry, is_new] = places.try_emplace(name, tables.size());
      if (is_new) tables.push_back({std::string(name), {}});
      tables[entry->second].totals.add(share);
      for (std::size_t way = 0; way < costs.size(); ++way) {
        costs[way].resize(tables.size());
        costs[way][entry->second] += result.ways[way].by_group[set] / parts;
      }
    }
  }
  result.groups = std::move(tables);
  for (std::size_t way = 0; way < costs.size(); ++way)
    result.ways[way].by_group = std::move(costs[way]);
}

Costing cost_of_pools(const CostingContext& context, const std::vector<Pool>& pools,
                      UnpricedJobs missing, Rates& rates) {
  Costing costing(context);
  costing.without_slots = missing;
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
  on_demand.without_bytes = {on_demand.without_bytes.jobs + history.cut->ending_later, unknown};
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
  priced.without_bytes = costing.without_bytes;
  priced.without_slots = costing.without_slots;
  priced.may_lack_jobs = context.history.may_lack_jobs();
  if (costing.slots && !context.can_share_slots())
    std::ranges::fill(priced.by_group, Money(unknown));
}

// The reader may have seen a column that looks usable.
Fix fix_for_missing_figure(const Notes& notes) {
  const auto unread = std::ranges::find(notes, "unread-column", &Note::id);
  if (unread != notes.end()) return unread->text.substr(0, unread->text.size() - 1);
  return {"Export the jobs with `bqworth sql jobs`, or name your own columns",
          {{Parameter::column}}};
}

// A scenario that was asked for must have a cost, and so must at least one.
void require_meters(const Bill& result, const History& history) {
  const bool none_left = std::ranges::none_of(result.scenarios(), &PricedHistory::is_priced);
  for (const PricedHistory& way : result.ways) {
    if (!way.account || way.is_priced() || way.account->unpriced()) continue;
    const Scenario& scenario = way.account->scenario;
    if (!scenario.asked_for && !none_left) continue;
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
        fix_for_missing_figure(history.account.notes));
  }
}

void merge_into(std::vector<PriceAccount>& accounts, const PriceAccount& account) {
  const auto same = std::ranges::find(accounts, account.scenario.name,
                                      [](const PriceAccount& each) { return each.scenario.name; });
  (same != accounts.end() ? *same : accounts.emplace_back(account)).used.merge(account.used);
}

}  // namespace

void require_one_currency(const Scenario& first, const Scenario& other) {
  if (other.currency == first.currency) return;
  throw InputError(other.origin,
                   fmt::format("{} is in {} and {} in {}", in_quotes(other.name),
                               other.currency.code, in_quotes(first.name), first.currency.code),
                   "Give every scenario the same currency and exchange_rate");
}

Bill bill(const History& history, const BillOptions& options, const PricingContext& pricing,
          Simulator& simulator) {
  const Scenario& first = pricing.scenarios.front();
  for (const Scenario& scenario : pricing.scenarios) require_one_currency(first, scenario);
  for (const HeldReservation& held : options.held) require_one_currency(first, held.scenario);
  Graph graph;
  const CostingContext context{history, options.groups, graph, simulator};
  Bill result;
  add_totals(result, history, options.groups);
  const FeatureUse features = features_used(history.table, history.running);

  std::vector<Pool> pools;
  UnpricedJobs missing;
  if (!std::ranges::all_of(pricing.scenarios, &Scenario::on_demand)) {
    for (auto& [location, rows] : history.pools())
      pools.emplace_back(history, location, std::move(rows));
    missing = missing_load(history.table, history.running);
  }
  result.pools = pools.size();

  Estimates estimates;
  CurrentBill current = current_bill(context, pricing, options.held);
  const bool all_on_demand = current.reservations.empty() && current.jobs_without_meter == 0;
  if (all_on_demand) current.costing = without_later_bytes(current.costing, history);
  result.jobs_without_meter = current.jobs_without_meter;
  result.ways.resize(pricing.scenarios.size() + 1);
  PricedHistory* today = &result.ways.back();
  today->name = "current";
  for (std::size_t i = 0; i < pricing.scenarios.size(); ++i) {
    const Scenario& scenario = pricing.scenarios[i];
    PricedHistory& way = result.ways[i];
    way.name = scenario.name;
    way.lacks = lacking(scenario.compute, features);
    Rates rates(scenario, pricing.prices, graph, history.home);
    if (!scenario.on_demand()) {
      want_figures(way, context, cost_of_pools(context, pools, missing, rates), estimates);
      way.slot_quota = quota_exceeded(pools, scenario);
    } else if (all_on_demand && !today->account) {
      want_figures(way, context, current.costing, estimates);
      today = &way;
    } else {
      want_figures(way, context,
                   without_later_bytes(cost_on_demand(context, history.ended, rates), history),
                   estimates);
    }
    way.account = {scenario, today == &way ? current.accounts.front().used : rates.used()};
    result.accounts.push_back(*way.account);
  }
  today->is_today = true;
  require_prices(result.accounts, pricing.prices);
  if (current.accounts.size() > 1) require_prices(current.accounts, pricing.prices);
  want_figures(result.ways.back(), context, current.costing, estimates);
  estimates.settle(simulator);
  require_meters(result, history);

  for (const PriceAccount& account : current.accounts) merge_into(result.accounts, account);
  result.reservations = std::move(current.reservations);
  if (options.actual) add_actual(result.reservations, *options.actual, history.period);
  if (options.by_single_table) share_among_tables(result);
  if (options.by_day) {
    result.groups = result.days;
    for (PricedHistory& way : result.ways) way.by_group = way.by_day;
  }
  return result;
}

}  // namespace bqworth
