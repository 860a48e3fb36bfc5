// What a change does to the cost of some queries, and whether that is surely above a limit.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/diff/noise.hpp"
#include "analysis/diff/volumes.hpp"
#include "analysis/pricing_context.hpp"
#include "pricing/billed_line.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

// A gate fails on an increase above both, if both are given.
struct IncreaseLimit {
  std::optional<Ratio> share;   // of the matched items' cost before
  std::optional<Money> amount;  // for a run, or with volumes for a month

  bool given() const { return share || amount; }
};

struct DiffRequest {
  Grouping grouping;
  Volumes volumes;
  IncreaseLimit limit;
};

enum class ItemStatus : std::uint8_t { changed, added, removed, unmeasured, unchanged };

// An item's part in one scenario's total.
enum class Standing : std::uint8_t {
  counted,    // matched or added
  left_out,   // it did not run after the change, which is no saving
  unmatched,  // it has nothing to be compared with, so it adds at most its cost after
  unpriced,   // it ran, and its cost is not known
};

struct PricedItem {
  Standing standing = Standing::left_out;
  BilledLine before;  // for one run
  BilledLine after;
  bool within_noise = false;

  Money change() const {
    return standing == Standing::counted ? after.cost() - before.cost() : Money(unknown);
  }
};

struct DiffItem {
  MatchedItem matched;
  ItemStatus status = ItemStatus::unmeasured;
  Volume volume{unknown};
  std::vector<PricedItem> priced;  // by scenario
};

// Of the items that count, for a run of each or for a month. All is unknown if none counts.
struct DiffTotal {
  Money before{unknown};
  Money after{unknown};
  Estimate<Money> change;
  Estimate<Ratio> relative;                      // to `before`
  Money unmatched{0};                            // the cost after of those items
  double chance_above = unknown;                 // that the change is above the limit
  double chance_above_with_unmatched = unknown;  // were they all new
  bool above_on_average = false;
  bool rests_on_spread = false;
};

struct ScenarioDiff {
  DiffTotal per_run;
  std::optional<DiffTotal> per_month;

  // The one that a limit is held against.
  const DiffTotal& judged() const { return per_month ? *per_month : per_run; }
};

struct DiffResult {
  std::vector<DiffItem> items;  // the largest change first, then those that do not count
  std::vector<ScenarioDiff> scenarios;
  std::vector<PriceAccount> prices;  // by scenario
  Spread spread;
  std::string key;
  bool from_dbt = false;
  RunAccount account;
  Notes notes;
};

// The tables need `matching_keys`.
DiffResult diff(const JobTable& before, const JobTable& after, const DiffRequest& request,
                const PricingContext& pricing, Simulator& simulator);

}  // namespace bqworth
