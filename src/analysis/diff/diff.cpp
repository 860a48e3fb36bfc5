#include "analysis/diff/diff.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include "core/parallel.hpp"
#include "stats/estimates.hpp"

namespace bqworth {
namespace {

Standing standing_of(const MatchedItem& item, const PricedItem& priced) {
  // The cache may hold the answer of an earlier build of the same change.
  if (item.after.fate == Fate::cached && !item.same_sql) return Standing::unpriced;
  if (item.after.fate != Fate::measured || (item.before.fate == Fate::cached && item.same_sql))
    return Standing::left_out;
  if (!known(priced.after.cost()) ||
      (item.before.fate == Fate::measured && !known(priced.before.cost())))
    return Standing::unpriced;
  const bool has_baseline = item.before.fate == Fate::measured || item.before.fate == Fate::absent;
  return has_baseline && item.comparable && !item.name.empty() ? Standing::counted
                                                               : Standing::unmatched;
}

// Above zero where the increase is above the limit.
Formula excess(const IncreaseLimit& limit, Formula before, Formula after, Formula scale) {
  const Formula over_share = limit.share ? after - before * (1 + limit.share->count()) : infinity;
  const Formula over_amount =
      limit.amount ? (after - before) * scale - limit.amount->count() : infinity;
  return lesser(over_share, over_amount);
}

class Differ {
 public:
  Differ(const JobTable& before, const JobTable& after, const DiffRequest& request,
         const PricingContext& pricing, Simulator& simulator)
      : before_(before),
        after_(after),
        request_(request),
        pricing_(pricing),
        simulator_(simulator),
        matching_(match(before, after, request.grouping)) {}

  DiffResult run() {
    result_ = {{},
               {},
               pricing_.accounts(),
               spread_of(matching_.items),
               matching_.key,
               matching_.from_dbt,
               matching_.account,
               {}};
    result_.items.reserve(matching_.items.size());
    for (MatchedItem& item : matching_.items) {
      const Volume volume = request_.volumes.of(item.name);
      result_.items.push_back({std::move(item), ItemStatus::unmeasured, volume, {}});
    }
    std::mutex merging;
    for_each_range(
        result_.items.size(),
        [&](std::size_t first, std::size_t last) {
          std::vector<PricesUsed> used(pricing_.scenarios.size());
          for (std::size_t i = first; i < last; ++i) price(result_.items[i], used);
          const std::lock_guard lock(merging);
          for (std::size_t i = 0; i < used.size(); ++i) result_.prices[i].used.merge(used[i]);
        },
        500);
    result_.notes = settle_query_prices(result_.prices, pricing_.prices);
    for (DiffItem& item : result_.items) item.status = status_of(item);

    result_.scenarios.resize(pricing_.scenarios.size());
    for (std::size_t i = 0; i < result_.scenarios.size(); ++i) {
      weigh(result_.scenarios[i].per_run, i, false);
      if (request_.volumes.given()) weigh(result_.scenarios[i].per_month.emplace(), i, true);
    }
    sort_items();
    return std::move(result_);
  }

 private:
  void price(DiffItem& item, std::vector<PricesUsed>& used) const {
    for (const Scenario& scenario : pricing_.scenarios) {
      Graph graph;
      Rates rates(scenario, pricing_.prices, graph);
      const auto line = [&](const Side& side, const char* label) {
        const BillingUnit unit = info(scenario.compute).unit;
        if (side.fate != Fate::measured)
          return BilledLine{label, unit, Ratio(side.fate == Fate::absent ? 0 : unknown), Money(0)};
        return line_of(label,
                       charges_of(side.sample, rates, graph, Drawn<Volume>(item.volume.count())));
      };
      PricedItem priced{{}, line(item.matched.before, "before"), line(item.matched.after, "after")};
      priced.standing = standing_of(item.matched, priced);
      priced.within_noise = within_noise(item.matched, priced, scenario.on_demand());
      used[item.priced.size()].merge(rates.used());
      item.priced.push_back(std::move(priced));
    }
  }

  bool within_noise(const MatchedItem& item, const PricedItem& priced, bool by_bytes) const {
    if (priced.change() == Money(0)) return true;
    const double ratio = priced.after.cost().in(priced.before.cost());
    if (priced.standing != Standing::counted || !(ratio > 0 && ratio < infinity)) return false;
    const MeanEstimate both = total_of(std::array<WeightedMean, 2>{
        {{1, relative_error(item.before.sample, by_bytes, result_.spread)},
         {1, relative_error(item.after.sample, by_bytes, result_.spread)}}});
    const double size = std::abs(std::log(ratio)) / both.standard_error;
    if (!(size < infinity)) return false;
    // Student's t is never narrower than the normal, and takes long to work out.
    const double upper = (1 + simulator_.sampling().confidence) / 2;
    return size < Distribution::normal(0, 1).quantile(upper) ||
           size < Distribution::student(both.degrees_of_freedom).quantile(upper);
  }

  ItemStatus status_of(const DiffItem& item) const {
    if (item.matched.after.fate == Fate::absent) return ItemStatus::removed;
    bool changed = false;
    for (std::size_t i = 0; i < item.priced.size(); ++i) {
      if (result_.prices[i].unpriced()) continue;
      if (item.priced[i].standing != Standing::counted) return ItemStatus::unmeasured;
      changed = changed || !item.priced[i].within_noise;
    }
    if (item.matched.before.fate == Fate::absent) return ItemStatus::added;
    return changed ? ItemStatus::changed : ItemStatus::unchanged;
  }

  // A scenario's uncertain figures scale all of its costs alike. This is 1 at their means.
  Formula price_factor(const PriceAccount& account, Graph& graph) const {
    const auto& prices = account.used.listed.empty() ? account.used.own : account.used.listed;
    if (prices.empty()) return 1;
    Rates rates(account.scenario, pricing_.prices, graph);
    const Formula price =
        rates.charge(account.scenario.compute, 1, prices.begin()->second).price.count() *
        (account.used.overhead ? rates.overhead() : 1);
    return at_means(price) > 0 ? price / at_means(price) : 1;
  }

  void weigh(DiffTotal& total, std::size_t scenario, bool by_month) {
    const PriceAccount& account = result_.prices[scenario];
    NoisySum before(before_, matching_.passes_before, account.scenario.on_demand(), result_.spread);
    NoisySum after(after_, matching_.passes_after, account.scenario.on_demand(), result_.spread);
    bool any = false;
    for (const DiffItem& item : result_.items) {
      const PricedItem& priced = item.priced[scenario];
      const double runs = by_month ? (item.volume * unit::month).in(unit::query) : 1;
      const auto weighted = [&](const BilledLine& line) {
        return line.cost() == Money(0) ? Money(0) : line.cost() * runs;
      };
      if (priced.standing == Standing::unmatched) total.unmatched += weighted(priced.after);
      if (priced.standing != Standing::counted) continue;
      any = true;
      before.add(item.matched.before, weighted(priced.before).count());
      after.add(item.matched.after, weighted(priced.after).count());
    }
    total.rests_on_spread = before.rests_on_spread() || after.rests_on_spread();
    if (!any || account.unpriced()) return;

    Graph graph;
    Formula scale = price_factor(account, graph);
    const Assumption<Volume>& volume = request_.volumes.of_all;
    if (by_month && volume.mean() > Volume(0))
      scale = scale * volume.drawn(graph).in(volume.mean());
    const auto [was, is] = drawn_apart(before.estimate(), after.estimate(), graph);
    Estimates estimates;
    estimates.want_value(total.before, Drawn<Money>(was));
    estimates.want_value(total.after, Drawn<Money>(is));
    estimates.want(total.change, Drawn<Money>((is - was) * scale));
    if (at_means(was) > 0) estimates.want(total.relative, Drawn<Ratio>(is / was - 1));
    if (request_.limit.given()) {
      const Formula over = excess(request_.limit, was, is, scale);
      total.above_on_average = at_means(over) > 0;
      estimates.want_chance(total.chance_above, over);
      estimates.want_chance(total.chance_above_with_unmatched,
                            excess(request_.limit, was, is + total.unmatched.count(), scale));
    }
    estimates.settle(simulator_);
  }

  void sort_items() {
    const auto rank = [&](const DiffItem& item) {
      const double runs = known(item.volume) ? item.volume.count() : 1;
      double size = 0;
      for (const PricedItem& priced : item.priced) {
        const Money at_stake = priced.standing == Standing::counted ? priced.change()
                               : known(priced.after.cost())
                                   ? priced.after.cost() - priced.before.cost()
                                   : priced.before.cost();
        if (known(at_stake)) size = std::max(size, std::abs(at_stake.count()) * runs);
      }
      const bool counts = item.status == ItemStatus::changed || item.status == ItemStatus::added;
      return std::pair(counts ? ItemStatus::changed : item.status, -size);
    };
    std::vector<std::pair<std::pair<ItemStatus, double>, std::size_t>> order;
    for (const DiffItem& item : result_.items) order.emplace_back(rank(item), order.size());
    std::ranges::sort(order);
    std::vector<DiffItem> sorted;
    sorted.reserve(order.size());
    for (const auto& [key, index] : order) sorted.push_back(std::move(result_.items[index]));
    result_.items = std::move(sorted);
  }

  const JobTable& before_;
  const JobTable& after_;
  const DiffRequest& request_;
  const PricingContext& pricing_;
  Simulator& simulator_;
  Matching matching_;
  DiffResult result_;
};

}  // namespace

DiffResult diff(const JobTable& before, const JobTable& after, const DiffRequest& request,
                const PricingContext& pricing, Simulator& simulator) {
  return Differ(before, after, request, pricing, simulator).run();
}

}  // namespace bqworth
