#include "analysis/diff/totals.hpp"

#include <algorithm>

#include "stats/estimates.hpp"

namespace bqworth {
namespace {

// How a total stands against the limit.
struct LimitTest {
  double chance_above = unknown;
  bool above_on_average = false;
  bool doubles = false;             // on average, and is then above the limit too
  bool above_in_every_run = false;  // of several, whichever run before it is held against
};

struct LimitTests {
  LimitTest as_counted;
  LimitTest at_best;  // with what the gaps of all items could add
  LimitTest at_worst;
};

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

// A scenario's uncertain figures scale all of its costs alike. This is 1 at their means.
Formula price_factor(const PriceAccount& account, const PriceList& list, Graph& graph) {
  Rates rates(account.scenario, list, graph);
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

// Fills `tests` too, if the limit is for this period.
DiffTotal add_up(const DiffResult& result, std::size_t scenario, Per per, LimitTests& tests,
                 Simulator& simulator) {
  const PriceAccount& account = result.prices[scenario];
  const IncreaseLimit& limit = result.terms.limit;
  NoisySum before(account.scenario.on_demand(), result.spread);
  NoisySum after(account.scenario.on_demand(), result.spread);
  CostPair at_best;
  CostPair at_worst;
  bool any_counts = result.sides.nothing_ran;
  bool any_open = false;
  for (const DiffItem& item : result.items) {
    const PricedItem& priced = item.priced[scenario];
    add_costs(at_best, item.scaled(priced.at_best, per));
    add_costs(at_worst, item.scaled(priced.at_worst, per));
    any_open = any_open || priced.standing == Standing::open;
    if (!priced.counts()) continue;
    any_counts = true;
    const CostPair costs = item.costs(scenario, per);
    before.add(item.before, costs.before.count());
    after.add(item.after, costs.after.count());
  }
  DiffTotal total;
  total.rests_on_spread = before.rests_on_spread() || after.rests_on_spread();
  if (!(any_counts || any_open) || account.unpriced()) return total;

  Graph graph;
  Formula scale = price_factor(account, result.price_list, graph);
  const Assumption<Volume>& volume = result.terms.volumes.of_all;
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
  const auto test = [&](LimitTest& found, CostPair gaps) {
    // A cost without a bound settles it, whatever the draws.
    if (gaps.before == Money(infinity) || gaps.after == Money(infinity)) {
      found.chance_above = gaps.after > gaps.before ? 1 : 0;
      return;
    }
    const Formula was = for_ratio.before + gaps.before.count();
    const Formula is = for_ratio.after + gaps.after.count();
    const Formula change = sums.after - sums.before + (gaps.after - gaps.before).count();
    const Formula over = excess(limit, {was, is}, change * scale);
    estimates.want_chance(found.chance_above, over);
    found.above_on_average = at_means(over) > 0;
    found.doubles = found.above_on_average && at_means(is) > 2 * at_means(was);
    const double dearest = before.range().second + gaps.before.count();
    const double cheapest = after.range().first + gaps.after.count();
    found.above_in_every_run =
        runs_differ && at_means(excess(limit, {dearest, cheapest}, cheapest - dearest)) > 0;
  };
  if (limit.given() && per == result.terms.per()) {
    test(tests.as_counted, {});
    test(tests.at_best, at_best);
    test(tests.at_worst, at_worst);
  }
  estimates.settle(simulator);
  return total;
}

DiffVerdict direction_of_change(const Estimate<Money>& change) {
  if (!known(change.value)) return DiffVerdict::not_known;
  if (change.value == Money(0) && !(change.low < change.high)) return DiffVerdict::no_change;
  if (!(change.low > Money(0) || change.high < Money(0))) return DiffVerdict::within_noise;
  return change.value > Money(0) ? DiffVerdict::rise : DiffVerdict::saving;
}

IncreaseCheck::Reason gate_reason(const DiffResult& result, std::size_t scenario,
                                  const DiffTotal& total, const LimitTests& tests) {
  using enum IncreaseCheck::Reason;
  const auto& [as_counted, at_best, at_worst] = tests;
  if (result.sides.same_run) return same_run;
  if (result.sides.nothing_ran) return nothing_ran;
  if (!result.volume_misses.without_volume.empty()) return missing_volume;
  if (!result.volume_misses.unused_names.empty()) return unused_volume;
  if (result.covered.too_short) return short_history;
  if (!known(at_worst.chance_above)) return nothing_compared;

  const auto sure = [&](const LimitTest& test) {
    return test.chance_above >= result.terms.sampling.confidence;
  };
  const auto deleted = [&](const DiffItem& item) {
    return item.priced[scenario].gap == ItemGap::may_be_deleted;
  };
  if (sure(at_best)) return sure(as_counted) ? surely_above : surely_above_at_best;
  if (sure(at_worst))
    return sure(as_counted) && std::ranges::any_of(result.items, deleted) ? depends_on_deletions
                                                                          : depends_on_gaps;
  // Noise is no excuse for a rise this large, or this steady.
  if (at_worst.doubles) return as_counted.doubles ? may_have_doubled : depends_on_gaps;
  if (at_worst.above_in_every_run)
    return as_counted.above_in_every_run ? above_in_every_run : depends_on_gaps;
  if (sure(as_counted) || !known(total.change.value)) return within_limit_at_worst;
  if (as_counted.above_on_average) return not_surely_above;
  const auto& [share, amount] = result.terms.limit;
  if (!share || !amount) return within_limit;
  if (total.change.value > *amount) return within_share_only;
  return total.after > total.before * (1 + share->count()) ? within_amount_only : within_limit;
}

}  // namespace

ScenarioDiff totals_under(const DiffResult& result, std::size_t scenario, Simulator& simulator) {
  ScenarioDiff totals;
  LimitTests tests;
  totals.per_run = add_up(result, scenario, Per::run, tests, simulator);
  if (result.terms.per() == Per::month)
    totals.per_month = add_up(result, scenario, Per::month, tests, simulator);
  const DiffTotal& judged = totals.judged();
  totals.verdict =
      direction_of_change(known(judged.change.value) ? judged.change : totals.per_run.change);
  const Notes& input_notes = result.sides.account.input.notes;
  totals.complete = known(totals.per_run.change.value) &&
                    std::ranges::count(input_notes, Note::Kind::doubt, &Note::kind) == 0 &&
                    std::ranges::none_of(result.items, [&](const DiffItem& item) {
                      return item.broken() || item.priced[scenario].standing == Standing::open;
                    });
  if (!result.terms.limit.given()) return totals;

  using Reason = IncreaseCheck::Reason;
  const Reason reason = gate_reason(result, scenario, judged, tests);
  const GateOutcome outcome = reason < Reason::surely_above ? GateOutcome::passed
                              : reason < Reason::same_run   ? GateOutcome::failed
                                                            : GateOutcome::unjudged;
  totals.check = IncreaseCheck{{outcome}, reason, tests.as_counted.chance_above};
  totals.check->withhold_pass(result.notes);
  totals.check->withhold_pass(input_notes);
  return totals;
}

}  // namespace bqworth
