// What a change does to the cost of some queries, and whether that is surely above a limit.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/diff/noise.hpp"
#include "analysis/diff/standing.hpp"
#include "analysis/diff/volumes.hpp"
#include "analysis/pricing_context.hpp"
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

// What an amount is for: one run of each item, or a month at the items' volumes.
enum class Per : std::uint8_t { run, month };

struct DiffItem {
  MatchedItem matched;
  ItemStatus status = ItemStatus::unmeasured;
  Volume volume_before{unknown};  // differs from `volume` only where they are measured
  Volume volume{unknown};
  std::vector<PricedItem> priced;  // by scenario

  // Costs of one run of this item, as amounts for `per`.
  CostPair scaled(CostPair a_run, Per per) const;
  CostPair costs(std::size_t scenario, Per per) const;
  // Unknown unless the item counts.
  Money change(std::size_t scenario, Per per) const;
  // It failed or was skipped after the change, which may hide a rise.
  bool broken() const {
    return matched.after.fate == Fate::failed || matched.after.fate == Fate::skipped;
  }
};

// How a total stands against the limit.
struct LimitTest {
  double chance_above = unknown;
  bool above_on_average = false;
  bool more_than_doubles = false;   // on average
  bool above_in_every_run = false;  // of several, whichever run before it is held against
};

// Of the items that count. Its amounts are unknown if something ran and none counts.
struct DiffTotal {
  Money before{unknown};
  Money after{unknown};
  Estimate<Money> change;
  Estimate<Ratio> relative;  // to `before`
  LimitTest as_counted;
  LimitTest at_best;  // with the gaps of all items
  LimitTest at_worst;
  bool rests_on_spread = false;
};

struct DiffVerdict {
  enum class Outcome : std::uint8_t { passed, failed, unjudged };
  enum class Reason : std::uint8_t {
    within_limit,
    within_limit_at_worst,  // though the items that count are above it, or none does
    not_surely_above,
    nothing_ran,
    surely_above,
    surely_above_at_best,  // though the items that count are not
    same_run,
    nothing_compared,
    missing_volume,
    unused_volume,
    short_history,
    depends_on_gaps,
    depends_on_deletions,
    may_have_doubled,
    above_in_every_run,
  };

  Outcome outcome = Outcome::unjudged;
  Reason reason = Reason::nothing_compared;
};

struct ScenarioDiff {
  DiffTotal per_run;
  std::optional<DiffTotal> per_month;
  std::optional<DiffVerdict> verdict;  // if a limit was given
  bool complete = false;               // no item is open or broken, and no input in doubt

  // The one that a limit is held against.
  const DiffTotal& judged() const { return per_month ? *per_month : per_run; }
};

// Where a file of volumes and the items fail to meet.
struct VolumeMisses {
  std::vector<std::string> without_volume;  // items that cost anything
  std::vector<std::string> unused_names;    // of the file
  bool any_took_default = false;            // an item that costs anything has the volume of "*"
};

struct DiffResult {
  std::vector<DiffItem> items;  // the largest change first, then those that do not count
  std::vector<ScenarioDiff> scenarios;
  std::vector<PriceAccount> prices;  // by scenario
  Spread spread;
  std::optional<JobKey> key;  // that names the items
  bool by_hash = false;
  bool from_dbt = false;
  bool nothing_ran = false;  // dbt selected no node, or none that had anything to do
  bool same_run = false;
  VolumeMisses volume_misses;
  // The index of the item whose number of runs changed by the most money, unless that is measured.
  std::optional<std::size_t> uneven_runs;
  std::optional<std::size_t> largest_rise;  // the index of the item, if any rose
  CoveredTime covered;
  RunAccount account;
  Notes notes;
};

// The tables need `matching_keys`, and their times if volumes are measured.
DiffResult diff(const JobTable& before, const JobTable& after, const DiffRequest& request,
                const PricingContext& pricing, Simulator& simulator);

}  // namespace bqworth
