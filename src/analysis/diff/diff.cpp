#include "analysis/diff/diff.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

#include "analysis/diff/totals.hpp"
#include "core/parallel.hpp"

namespace bqworth {
namespace {

DiffItem with_volumes(MatchedItem matched, const Volumes& volumes, CoveredTime covered) {
  DiffItem item{std::move(matched)};
  const auto volume = [&](const Side& side, Period length) {
    return volumes.measured ? Queries(static_cast<double>(side.runs.size())) / length
                            : volumes.of(item);
  };
  item.volume_before = volume(item.before, covered.before);
  // What now only fails is still needed as often.
  item.volume =
      item.after.fate == Fate::failed ? item.volume_before : volume(item.after, covered.after);
  return item;
}

bool is_within_noise(const DiffItem& item, std::size_t scenario, const DiffResult& result) {
  if (!item.priced[scenario].counts()) return false;
  const CostPair costs =
      item.costs(scenario, result.terms.volumes.measured ? Per::month : Per::run);
  if (costs.before == costs.after) return true;
  const double ratio = costs.after.in(costs.before);
  if (!(ratio > 0 && ratio < infinity)) return false;
  const bool by_bytes = result.scenario(scenario).on_demand();
  const MeanEstimate both = total_of(std::array<WeightedMean, 2>{
      {{1, relative_error(item.before.sample, by_bytes, result.spread)},
       {1, relative_error(item.after.sample, by_bytes, result.spread)}}});
  const double size = std::abs(std::log(ratio)) / both.standard_error;
  if (!(size < infinity)) return false;
  // Student's t is never narrower than the normal, and takes long to work out.
  const double upper = (1 + result.terms.sampling.confidence) / 2;
  return size < Distribution::normal(0, 1).quantile(upper) ||
         size < Distribution::student(both.degrees_of_freedom).quantile(upper);
}

// Prices the item under each scenario, and adds to that scenario's prices `used`.
void price_item(DiffItem& item, const DiffResult& result, std::vector<PricesUsed>& used) {
  for (std::size_t i = 0; i < result.prices.size(); ++i) {
    const Scenario& scenario = result.scenario(i);
    Graph graph;
    Rates rates(scenario, result.price_list, graph);
    const auto line = [&](const Side& side, Volume volume, const char* label) {
      // A node without figures names no location either, so no price is looked up for it.
      if (side.sample.billed.runs + side.sample.slot_time.runs > 0)
        return line_of(label, charges_of(side.sample, rates, graph, Drawn<Volume>(volume.count())));
      const bool free = side.fate == Fate::absent ||
                        (side.fate == Fate::cached && result.sides.compared == Compared::spending);
      return BilledLine{label, info(scenario.compute).unit, Ratio(free ? 0 : unknown), Money(0)};
    };
    const BilledLine before = line(item.before, item.volume_before, "before");
    const BilledLine after = line(item.after, item.volume, "after");
    item.priced.push_back(
        {rule_on(item, {before.cost(), after.cost()}, result.sides, scenario.on_demand()), before,
         after});
    item.priced[i].within_noise = is_within_noise(item, i, result);
    used[i].merge(rates.used());
  }
}

void price_items(DiffResult& result) {
  std::mutex merging;
  const auto price_some = [&](std::size_t first, std::size_t last) {
    std::vector<PricesUsed> used(result.prices.size());
    for (std::size_t i = first; i < last; ++i) price_item(result.items[i], result, used);
    const std::lock_guard lock(merging);
    for (std::size_t i = 0; i < used.size(); ++i) result.prices[i].used.merge(used[i]);
  };
  for_each_range(result.items.size(), price_some, 500);
  append(result.notes, settle_query_prices(result.prices, result.price_list));
}

ItemStatus status_of(const DiffItem& item, const std::vector<PriceAccount>& prices) {
  if (item.after.fate == Fate::absent) return ItemStatus::removed;
  bool changed = false;
  for (std::size_t i = 0; i < item.priced.size(); ++i) {
    if (prices[i].unpriced()) continue;
    if (!item.priced[i].counts()) return ItemStatus::unmeasured;
    changed = changed || !item.priced[i].within_noise;
  }
  if (item.before.fate == Fate::absent) return ItemStatus::added;
  return changed ? ItemStatus::changed : ItemStatus::unchanged;
}

// Items that moved the total come first, and within each status the most money at stake.
std::pair<ItemStatus, double> sorting_rank(const DiffItem& item) {
  double size = 0;
  for (std::size_t i = 0; i < item.priced.size(); ++i) {
    const auto [before, after] = item.costs(i, known(item.volume) ? Per::month : Per::run);
    const Money at_stake = !known(after) ? before : !known(before) ? after : after - before;
    if (known(at_stake)) size = std::max(size, std::abs(at_stake.count()));
  }
  const bool moved =
      item.status == ItemStatus::added ||
      (item.status == ItemStatus::removed && std::ranges::any_of(item.priced, &PricedItem::counts));
  return {moved ? ItemStatus::changed : item.status, -size};
}

// The index of the item for which `amount(item, scenario)` is largest, if any is above zero.
std::optional<std::size_t> item_with_most(const std::vector<DiffItem>& items, const auto& amount) {
  std::optional<std::size_t> found;
  Money most(0);
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (std::size_t scenario = 0; scenario < items[i].priced.size(); ++scenario) {
      if (!(amount(items[i], scenario) > most)) continue;
      most = amount(items[i], scenario);
      found = i;
    }
  }
  return found;
}

Money cost_of_uneven_runs(const DiffItem& item, std::size_t scenario) {
  const auto before = static_cast<double>(item.before.runs.size());
  const auto after = static_cast<double>(item.after.runs.size());
  return after == 0 ? Money(0) : item.priced[scenario].before.cost() * std::abs(after - before);
}

VolumeMisses misses_of(const Volumes& volumes, const std::vector<DiffItem>& items) {
  VolumeMisses misses;
  if (volumes.by_name.empty()) return misses;
  const auto costs = [](const PricedItem& each) {
    return each.standing != Standing::left_out &&
           (each.before.cost() > Money(0) || each.after.cost() != Money(0));
  };
  bool any_took_default = false;
  std::set<std::string_view> used{Volumes::every_other};
  for (const DiffItem& item : items) {
    const std::string_view entry = volumes.entry_for(item);
    used.insert({entry, volumes.entry_for(item.former_name)});
    if (!std::ranges::any_of(item.priced, costs)) continue;
    if (!known(item.volume)) misses.without_volume.push_back(item.name);
    if (entry == Volumes::every_other) any_took_default = true;
  }
  for (const auto& [name, volume] : volumes.by_name) {
    if (any_took_default && !used.contains(name)) misses.unused_names.push_back(name);
  }
  return misses;
}

}  // namespace

CostPair DiffItem::scaled(CostPair a_run, Per per) const {
  const auto over_month = [](Money cost, Volume how_often) {
    if (cost == Money(0) || how_often == Volume(0)) return Money(0);
    return cost * (how_often * unit::month).in(unit::query);
  };
  if (per == Per::run) return a_run;
  return {over_month(a_run.before, volume_before), over_month(a_run.after, volume)};
}

CostPair DiffItem::costs(std::size_t scenario, Per per) const {
  return scaled({priced[scenario].before.cost(), priced[scenario].after.cost()}, per);
}

Money DiffItem::change(std::size_t scenario, Per per) const {
  if (!priced[scenario].counts()) return Money(unknown);
  const CostPair both = costs(scenario, per);
  return both.after - both.before;
}

DiffResult diff(const JobTable& before, const JobTable& after, const Grouping& grouping,
                DiffTerms terms, const PricingContext& pricing) {
  DiffResult result;
  result.terms = std::move(terms);
  result.prices = pricing.accounts();
  result.price_list = pricing.prices;
  const Volumes& volumes = result.terms.volumes;
  if (volumes.measured) result.covered = covered_time(before, after, result.notes);
  Matching matching =
      match(before, after, grouping, volumes.measured ? Compared::spending : Compared::runs);
  result.sides = static_cast<const SideFacts&>(matching);
  result.spread = spread_of(matching.items);

  std::vector<DiffItem>& items = result.items;
  items.reserve(matching.items.size());
  for (MatchedItem& item : matching.items)
    items.push_back(with_volumes(std::move(item), volumes, result.covered));
  price_items(result);
  for (DiffItem& item : items) item.status = status_of(item, result.prices);
  std::ranges::stable_sort(items, {}, sorting_rank);
  result.largest_rise = item_with_most(items, [&](const DiffItem& item, std::size_t scenario) {
    return item.change(scenario, result.terms.per());
  });
  if (!volumes.measured && !result.sides.from_dbt)
    result.uneven_runs = item_with_most(items, cost_of_uneven_runs);
  result.volume_misses = misses_of(volumes, items);

  Simulator simulator(result.terms.sampling);
  for (std::size_t i = 0; i < result.prices.size(); ++i)
    result.scenarios.push_back(totals_under(result, i, simulator));
  return result;
}

}  // namespace bqworth
