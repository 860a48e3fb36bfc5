#include "analysis/plan/plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/job_table.hpp"
#include "core/text.hpp"
#include "pricing/capacity/commitments.hpp"
#include "pricing/capacity/job_load.hpp"
#include "pricing/capacity/slot_lines.hpp"
#include "pricing/feature.hpp"

namespace bqworth {
namespace {

constexpr int on_demand_slots = 2000;  // for a project. Source: Google's quotas page

Pool only_pool(const History& history, UnpricedJobs missing) {
  std::vector<std::string> locations;
  std::vector<bool> seen(history.table.location.values.size());
  for (const std::uint32_t row : history.running) {
    const std::uint32_t id = history.table.location.ids[row];
    if (seen[id] || !(has_load(history.table, row) || history.table.billed[row] > Bytes(0)))
      continue;
    seen[id] = true;
    add_once(locations, history.location(row));
  }
  if (locations.size() > 1) {
    throw InputError({},
                     fmt::format("the jobs ran in {}, and each location needs a plan of its own",
                                 listed(locations)),
                     {"Choose one", {{Parameter::where, "location=" + locations.front()}}});
  }
  if (history.cut) {
    throw InputError(
        {},
        fmt::format(
            "the dates cut through {}, so slots and bytes would be priced for different work",
            counted(history.cut->jobs, "job")),
        "Give a longer period");
  }
  std::map<std::string, JobRows> pools = history.pools();
  if (pools.empty() || missing.matters()) {
    throw InputError(
        {},
        missing.jobs > 0
            ? fmt::format("the slot time of {}, or its start and end to the second, is missing",
                          counted(missing.jobs, "job"))
            : "no job used slots that a reservation would pay for",
        "Export the jobs with `bqworth sql jobs`");
  }
  return {history, pools.begin()->first, std::move(pools.begin()->second)};
}

class Planner {
 public:
  Planner(const History& history, const TextColumn* split_by, const PlanOptions& options,
          const PricingContext& pricing, Simulator& simulator)
      : options_(options), pricing_(pricing), context_{history, split_by, graph_, simulator} {}

  Plan run() {
    const History& history = context_.history;
    for (const std::uint32_t row : history.ended) result_.jobs += history.table.jobs_in(row);
    features_ = features_used(history.table, history.running);
    result_.missing = missing_load(history.table, history.running);
    const Pool pool = only_pool(history, result_.missing);
    result_.location = pricing_.scenarios.front().region.empty()
                           ? pool.location
                           : pricing_.scenarios.front().region;
    result_.slot_quota = default_slot_quota(result_.location);
    // A quiet weekend at the ends of an export counts, but weeks that a filter left empty do not.
    const Period seen = std::min(history.represents, history.period.length() + unit::day * 3);
    result_.long_enough = known(history.represents) && !history.may_lack_jobs() &&
                          seen >= shortest_for_commitment * 0.998;
    price_scenarios(pool.location);

    const SearchLimits limits{options_.max_delay, result_.long_enough};
    Search search(pool.demand, history.billed_time(), limits);
    result_.tried_every_maximum = search.tried_every_maximum();
    result_.outgrows_on_demand = !meets_delay(pool.demand, on_demand_slots, options_.max_delay);
    for (const PricedReservation& purchase : search.best_of_each_kind(offers_))
      add_reservation(purchase);
    std::ranges::stable_sort(result_.candidates, {}, &PlanCandidate::cost);
    choose(search);
    judge();
    if (context_.groups != nullptr) split(pool, limits);
    return std::move(result_);
  }

 private:
  void price_scenarios(const std::string& location) {
    const History& history = context_.history;
    for (std::size_t i = 0; i < pricing_.scenarios.size(); ++i) {
      const Scenario& scenario = pricing_.scenarios[i];
      require_one_currency(pricing_.scenarios.front(), scenario);
      Rates rates(scenario, pricing_.prices, graph_, history.home);
      if (scenario.on_demand()) {
        add_on_demand(i, cost_on_demand(context_, history.ended, rates));
      } else {
        const Money hourly = context_.expected(rates.charge(scenario.compute, 1, location).price);
        if (known(hourly)) offers_.push_back({i, scenario.compute, hourly / unit::slot_hour});
      }
      result_.accounts.push_back({scenario, rates.used()});
    }
    // A plan that could not price any edition would always say to stay on demand.
    std::vector<PriceAccount> editions = result_.accounts;
    std::erase_if(editions, [](const PriceAccount& each) { return each.scenario.on_demand(); });
    if (editions.empty()) {
      throw InputError(Origin::of(Parameter::scenario),
                       "no scenario is an edition, so there is nothing to plan",
                       {"Add one", {{Parameter::scenario, "enterprise"}}});
    }
    require_prices(result_.accounts, pricing_.prices);
    if (!offers_.empty()) return;
    throw InputError({},
                     "there is nothing to plan: " + PriceAccount::gap(editions, pricing_.prices),
                     PriceAccount::fix(editions, pricing_.prices));
  }

  void add_on_demand(std::size_t scenario, const Costing& costing) {
    const Money cost = context_.expected(costing.cost);
    if (!known(cost)) return;
    const Money month = context_.expected(projected(context_, costing) * unit::month);
    result_.candidates.push_back({pricing_.scenarios[scenario].name,
                                  scenario,
                                  {},
                                  cost,
                                  month / unit::month,
                                  {},
                                  costing.without_bytes,
                                  lacking(Rate::on_demand, features_),
                                  costing.lines});
  }

  void add_reservation(const PricedReservation& purchase) {
    const PaidTime paid = paid_time(purchase.reservation, purchase.slots);
    const SlotPrice price = purchase.offer.price;
    PlanCandidate& candidate = result_.candidates.emplace_back(
        candidate_for(purchase, pricing_.scenarios[purchase.offer.scenario]));
    candidate.monthly = paid.committed * price / purchase.slots.billed.length() +
                        paid.autoscaled * price / context_.history.represents;
    candidate.gap = result_.missing;
    candidate.lacks = lacking(purchase.offer.edition, features_);
  }

  void judge() {
    using enum AgainstOnDemand;
    const std::vector<PlanCandidate>& all = result_.candidates;
    const PlanCandidate& best = all[result_.best];
    const std::size_t rival = first_where([&](const PlanCandidate& each) {
      return best.purchase ? !each.purchase : each.purchase && each.lacks.empty();
    });
    if (rival < all.size()) result_.rival = rival;
    if (std::ranges::any_of(pricing_.scenarios, &Scenario::on_demand))
      result_.standing = may_be_dearer;
    if (result_.rival && all[rival].cost >= best.cost) result_.standing = cheaper;
    if (result_.rival && !all[rival].lacks.empty()) result_.standing = refused;
    if (!best.purchase) result_.standing = is_best;

    const std::size_t first_commitment =
        first_where([](const PlanCandidate& each) { return each.outlook.has_value(); });
    if (best.outlook || first_commitment < result_.best)
      result_.commitment = best.outlook ? result_.best : first_commitment;
    result_.sure = context_.history.is_representative() && !context_.history.may_lack_jobs() &&
                   result_.standing != may_be_dearer;
  }

  std::size_t first_where(const auto& test) const {
    const auto found = std::ranges::find_if(result_.candidates, test);
    return static_cast<std::size_t>(found - result_.candidates.begin());
  }

  void choose(Search& search) {
    std::vector<PlanCandidate>& all = result_.candidates;
    result_.best_uncommitted =
        first_where([](const PlanCandidate& each) { return each.eligible() && !each.committed(); });
    if (result_.best_uncommitted == all.size()) {
      throw InputError(
          {}, "no way of paying that has a price can run these jobs within the delay",
          {"Add an Enterprise scenario, or allow a longer delay", {{Parameter::max_delay}}});
    }
    const Period period = context_.history.represents;
    const Money uncommitted = all[result_.best_uncommitted].monthly * period;
    for (PlanCandidate& each : all) {
      if (!each.purchase || !each.committed()) continue;
      const Reservation& own = each.purchase->reservation;
      each.outlook = weigh_commitment(
          *each.purchase, search.profile(own.maximum).seconds_by_level(own.fluid_scaling),
          uncommitted, period, options_.growth, context_.simulator);
    }
    result_.best = first_where([](const PlanCandidate& each) { return each.eligible(); });
    for (const PlanCandidate& each : all) {
      if (!each.purchase || !each.eligible()) continue;
      result_.trade_off = search.trade_off(*each.purchase);
      break;
    }
  }

  void split(const Pool& pool, SearchLimits limits) {
    const auto on_demand = std::ranges::find_if(pricing_.scenarios, &Scenario::on_demand);
    const auto index = static_cast<std::size_t>(on_demand - pricing_.scenarios.begin());
    if (on_demand == pricing_.scenarios.end() || result_.accounts[index].unpriced()) {
      throw InputError(Origin::of(Parameter::split_by), "no scenario gives a price on demand",
                       on_demand == pricing_.scenarios.end()
                           ? Fix("Add one", {{Parameter::scenario, "on-demand"}})
                           : result_.accounts[index].fix(pricing_.prices));
    }
    if (!context_.can_share_slots()) {
      throw InputError(Origin::of(Parameter::split_by),
                       "the summary does not have slot time by this key",
                       "Use project_id, or the key that the summary was exported by");
    }
    Scenario scenario = *on_demand;
    scenario.free_tier = false;  // it is worth the same in every split
    Rates rates(scenario, pricing_.prices, graph_, context_.history.home);
    limits.commitments = false;  // the user weighs one afterwards, on the groups that are reserved
    const Split& found = result_.split.emplace(best_split(
        context_.history, *context_.groups, pool,
        cost_on_demand(context_, context_.history.ended, rates).by_group, offers_, limits));
    if (found.purchase && !std::ranges::all_of(found.groups, &SplitGroup::reserved))
      result_.split_saving =
          std::max(result_.candidates[result_.best_uncommitted].cost - found.cost, Money(0));
  }

  const PlanOptions& options_;
  const PricingContext& pricing_;
  Graph graph_;
  CostingContext context_;
  FeatureUse features_;
  std::vector<Offer> offers_;
  Plan result_;
};

}  // namespace

PlanCandidate candidate_for(const PricedReservation& purchase, const Scenario& scenario) {
  const Reservation& own = purchase.reservation;
  PlanCandidate candidate;
  candidate.name = scenario.name;
  if (own.committed > 0) candidate.name.append(", ").append(name_of(own.commitment));
  if (own.fluid_scaling) candidate.name += ", fluid";
  candidate.scenario = purchase.offer.scenario;
  candidate.purchase = purchase;
  candidate.cost = purchase.cost;
  candidate.lines =
      slot_lines(own, purchase.slots.billed, paid_time(own, purchase.slots), purchase.offer.price);
  return candidate;
}

Plan plan(const History& history, const TextColumn* split_by, const PlanOptions& options,
          const PricingContext& pricing, Simulator& simulator) {
  return Planner(history, split_by, options, pricing, simulator).run();
}

}  // namespace bqworth
