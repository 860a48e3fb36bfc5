#include "analysis/diff/diff.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

#include "analysis/diff/verdict.hpp"
#include "core/parallel.hpp"
#include "stats/estimates.hpp"

namespace bqworth {
namespace {

// Above zero where the increase is above the limit.
Formula excess(const IncreaseLimit& limit, DrawnSums for_ratio, Formula change) {
  const Formula over_share =
      limit.share ? for_ratio.after - for_ratio.before * (1 + limit.share->count()) : infinity;
  return lesser(over_share, limit.amount ? change - limit.amount->count() : infinity);
}

void add_costs(CostPair& sum, CostPair more) {
  sum.before += more.before;
  sum.after += more.after;
}

VolumeMisses misses_of(const Volumes& volumes, const std::vector<DiffItem>& items) {
  VolumeMisses misses;
  if (volumes.by_name.empty()) return misses;
  const auto costs = [](const PricedItem& each) {
    return each.standing != Standing::left_out &&
           (each.before.cost() > Money(0) || each.after.cost() != Money(0));
  };
  std::set<std::string_view> used{Volumes::every_other};
  for (const DiffItem& item : items) {
    const std::string_view entry = volumes.entry_for(item.matched);
    used.insert({entry, volumes.entry_for(item.matched.former_name)});
    if (!std::ranges::any_of(item.priced, costs)) continue;
    if (!known(item.volume)) misses.without_volume.push_back(item.matched.name);
    if (entry == Volumes::every_other) misses.any_took_default = true;
  }
  for (const auto& [name, volume] : volumes.by_name) {
    if (!used.contains(name)) misses.unused_names.push_back(name);
  }
  return misses;
}

std::optional<std::size_t> most_uneven_runs(const std::vector<DiffItem>& items) {
  std::optional<std::size_t> found;
  Money most(0);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto before = static_cast<double>(items[i].matched.before.runs.size());
    const auto after = static_cast<double>(items[i].matched.after.runs.size());
    for (const PricedItem& priced : items[i].priced) {
      const Money at_stake = priced.before.cost() * std::abs(after - before);
      if (after == 0 || !(at_stake > most)) continue;
      most = at_stake;
      found = i;
    }
  }
  return found;
}

std::optional<std::size_t> largest_rise(const std::vector<DiffItem>& items, Per per) {
  std::optional<std::size_t> found;
  Money most(0);
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (std::size_t scenario = 0; scenario < items[i].priced.size(); ++scenario) {
      if (!(items[i].change(scenario, per) > most)) continue;
      most = items[i].change(scenario, per);
      found = i;
    }
  }
  return found;
}

class Differ {
 public:
  Differ(const DiffRequest& request, const PricingContext& pricing, Simulator& simulator)
      : request_(request), pricing_(pricing), simulator_(simulator) {}

  DiffResult run(const JobTable& before, const JobTable& after) {
    const bool measured = request_.volumes.measured;
    setting_.compared = measured ? Compared::spending : Compared::runs;
    result_.prices = pricing_.accounts();
    if (measured) result_.covered = covered_time(before, after, result_.notes);
    take_items(match(before, after, request_.grouping, setting_.compared));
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
    append(result_.notes, settle_query_prices(result_.prices, pricing_.prices));
    for (DiffItem& item : result_.items) item.status = status_of(item);
    sort_items();
    result_.largest_rise = largest_rise(result_.items, judged_per());
    result_.volume_misses = misses_of(request_.volumes, result_.items);
    if (!measured && !result_.from_dbt) result_.uneven_runs = most_uneven_runs(result_.items);

    result_.scenarios.resize(pricing_.scenarios.size());
    for (std::size_t i = 0; i < result_.scenarios.size(); ++i) {
      ScenarioDiff& totals = result_.scenarios[i];
      weigh(totals.per_run, i, Per::run);
      if (request_.volumes.given()) weigh(totals.per_month.emplace(), i, Per::month);
      totals.complete =
          known(totals.per_run.change.value) &&
          std::ranges::count(result_.account.input.notes, Note::Kind::doubt, &Note::kind) == 0 &&
          std::ranges::none_of(result_.items, [&](const DiffItem& item) {
            return item.broken() || item.priced[i].standing == Standing::open;
          });
      if (request_.limit.given())
        totals.verdict = verdict_on(result_, i, simulator_.sampling().confidence);
    }
    return std::move(result_);
  }

 private:
  Per judged_per() const { return request_.volumes.given() ? Per::month : Per::run; }

  void take_items(Matching matching) {
    result_.spread = spread_of(matching.items);
    result_.key = matching.key;
    result_.by_hash = matching.by_hash();
    result_.from_dbt = matching.from_dbt;
    result_.account = std::move(matching.account);
    result_.same_run = matching.same_run;
    result_.nothing_ran = matching.after_lists_all && !matching.same_run &&
                          std::ranges::all_of(matching.items, [](const MatchedItem& item) {
                            const bool inlined = item.after.build == Build::view &&
                                                 item.before.build != Build::view &&
                                                 item.before.fate == Fate::measured;
                            return item.after.fate == Fate::absent ||
                                   (item.after.fate == Fate::idle && !inlined) ||
                                   (item.after.fate == Fate::cached && item.same_sql);
                          });
    setting_.readers_selected = matching.readers_selected;
    setting_.before_has_gaps = matching.before_has_gaps;
    setting_.only_views_ran = std::ranges::none_of(matching.items, [](const MatchedItem& item) {
      return item.after.fate == Fate::measured && item.after.build != Build::view;
    });
    result_.items.reserve(matching.items.size());
    for (MatchedItem& item : matching.items) {
      const auto volume = [&](const Side& side, Period covered) {
        return request_.volumes.measured ? Queries(static_cast<double>(side.runs.size())) / covered
                                         : request_.volumes.of(item);
      };
      const Volume before = volume(item.before, result_.covered.before);
      // What now only fails is still needed as often.
      const Volume after =
          item.after.fate == Fate::failed ? before : volume(item.after, result_.covered.after);
      result_.items.push_back({std::move(item), ItemStatus::unmeasured, before, after, {}});
    }
  }

  void price(DiffItem& item, std::vector<PricesUsed>& used) const {
    for (const Scenario& scenario : pricing_.scenarios) {
      Graph graph;
      Rates rates(scenario, pricing_.prices, graph);
      const auto line = [&](const Side& side, Volume volume, const char* label) {
        // A node without figures names no location either, so no price is looked up for it.
        if (side.sample.billed.runs + side.sample.slot_time.runs > 0)
          return line_of(label,
                         charges_of(side.sample, rates, graph, Drawn<Volume>(volume.count())));
        const bool free = side.fate == Fate::absent ||
                          (side.fate == Fate::cached && setting_.compared == Compared::spending);
        return BilledLine{label, info(scenario.compute).unit, Ratio(free ? 0 : unknown), Money(0)};
      };
      DiffSetting setting = setting_;
      setting.by_bytes = scenario.on_demand();
      const std::size_t index = item.priced.size();
      item.priced.push_back(with_standing(item.matched,
                                          line(item.matched.before, item.volume_before, "before"),
                                          line(item.matched.after, item.volume, "after"), setting));
      item.priced[index].within_noise = within_noise(item, index, setting.by_bytes);
      used[index].merge(rates.used());
    }
  }

  bool within_noise(const DiffItem& priced, std::size_t scenario, bool by_bytes) const {
    if (priced.priced[scenario].standing != Standing::counted) return false;
    const CostPair costs =
        priced.costs(scenario, request_.volumes.measured ? Per::month : Per::run);
    if (costs.before == costs.after) return true;
    const double ratio = costs.after.in(costs.before);
    if (!(ratio > 0 && ratio < infinity)) return false;
    const MatchedItem& item = priced.matched;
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
    Rates rates(account.scenario, pricing_.prices, graph);
    // Where locations differ, an uncertain price stands for them all.
    Formula price = 1;
    for (const auto* prices : {&account.used.own, &account.used.listed}) {
      for (const auto& [rate, location] : *prices) {
        if (price.is_constant()) price = rates.charge(rate, 1, location).price.count();
      }
    }
    if (account.used.overhead) price = price * rates.overhead();
    return at_means(price) > 0 ? price / at_means(price) : 1;
  }

  void weigh(DiffTotal& total, std::size_t scenario, Per per) {
    const PriceAccount& account = result_.prices[scenario];
    NoisySum before(account.scenario.on_demand(), result_.spread);
    NoisySum after(account.scenario.on_demand(), result_.spread);
    CostPair at_best;
    CostPair at_worst;
    bool any_counts = result_.nothing_ran;
    bool any_open = false;
    for (const DiffItem& item : result_.items) {
      const PricedItem& priced = item.priced[scenario];
      add_costs(at_best, item.scaled(priced.at_best, per));
      add_costs(at_worst, item.scaled(priced.at_worst, per));
      any_open = any_open || priced.standing == Standing::open;
      if (priced.standing != Standing::counted) continue;
      any_counts = true;
      const CostPair costs = item.costs(scenario, per);
      before.add(item.matched.before, costs.before.count());
      after.add(item.matched.after, costs.after.count());
    }
    total.rests_on_spread = before.rests_on_spread() || after.rests_on_spread();
    if (!(any_counts || any_open) || account.unpriced()) return;

    Graph graph;
    Formula scale = price_factor(account, graph);
    const Assumption<Volume>& volume = request_.volumes.of_all;
    if (per == Per::month && volume.mean() > Volume(0))
      scale = scale * volume.drawn(graph).in(volume.mean());
    const DrawnSums sums = drawn_for_difference(before.estimate(), after.estimate(), graph);
    const DrawnSums for_ratio = drawn_for_ratio(before.estimate(), after.estimate(), graph);
    Estimates estimates;
    if (any_counts) {
      estimates.want_value(total.before, Drawn<Money>(sums.before));
      estimates.want_value(total.after, Drawn<Money>(sums.after));
      estimates.want(total.change, Drawn<Money>((sums.after - sums.before) * scale));
      if (at_means(sums.before) > 0)
        estimates.want(total.relative, Drawn<Ratio>(for_ratio.after / for_ratio.before - 1));
    }
    const bool runs_differ =
        before.range().first < before.range().second || after.range().first < after.range().second;
    const auto test = [&](LimitTest& result, CostPair gaps) {
      const Formula was = for_ratio.before + gaps.before.count();
      const Formula is = for_ratio.after + gaps.after.count();
      result.more_than_doubles = at_means(is) > 2 * at_means(was);
      // A cost without a bound settles it, whatever the draws.
      if (gaps.before == Money(infinity) || gaps.after == Money(infinity)) {
        result.above_on_average = gaps.after > gaps.before;
        result.chance_above = result.above_on_average ? 1 : 0;
        return;
      }
      const Formula change = sums.after - sums.before + (gaps.after - gaps.before).count();
      const Formula over = excess(request_.limit, {was, is}, change * scale);
      result.above_on_average = at_means(over) > 0;
      estimates.want_chance(result.chance_above, over);
      const double dearest = before.range().second + gaps.before.count();
      const double cheapest = after.range().first + gaps.after.count();
      result.above_in_every_run =
          runs_differ &&
          at_means(excess(request_.limit, {dearest, cheapest}, cheapest - dearest)) > 0;
    };
    if (request_.limit.given() && per == judged_per()) {
      test(total.as_counted, {});
      test(total.at_best, at_best);
      test(total.at_worst, at_worst);
    }
    estimates.settle(simulator_);
  }

  void sort_items() {
    const auto rank = [&](const DiffItem& item) {
      double size = 0;
      bool counts = false;
      for (std::size_t i = 0; i < item.priced.size(); ++i) {
        const auto [before, after] = item.costs(i, known(item.volume) ? Per::month : Per::run);
        const Money at_stake = !known(after) ? before : !known(before) ? after : after - before;
        if (known(at_stake)) size = std::max(size, std::abs(at_stake.count()));
        counts = counts || item.priced[i].standing == Standing::counted;
      }
      const bool moved =
          item.status == ItemStatus::added || (item.status == ItemStatus::removed && counts);
      return std::pair(moved ? ItemStatus::changed : item.status, -size);
    };
    std::vector<std::pair<std::pair<ItemStatus, double>, std::size_t>> order;
    for (const DiffItem& item : result_.items) order.emplace_back(rank(item), order.size());
    std::ranges::sort(order);
    std::vector<DiffItem> sorted;
    sorted.reserve(order.size());
    for (const auto& [key, index] : order) sorted.push_back(std::move(result_.items[index]));
    result_.items = std::move(sorted);
  }

  const DiffRequest& request_;
  const PricingContext& pricing_;
  Simulator& simulator_;
  DiffSetting setting_;
  DiffResult result_;
};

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
  if (priced[scenario].standing != Standing::counted) return Money(unknown);
  const CostPair both = costs(scenario, per);
  return both.after - both.before;
}

DiffResult diff(const JobTable& before, const JobTable& after, const DiffRequest& request,
                const PricingContext& pricing, Simulator& simulator) {
  return Differ(request, pricing, simulator).run(before, after);
}

}  // namespace bqworth
