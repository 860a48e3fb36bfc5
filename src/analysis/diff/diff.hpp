// What a change does to the cost of some queries, and whether that is surely above a limit.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/diff/noise.hpp"
#include "analysis/diff/standing.hpp"
#include "analysis/diff/volumes.hpp"
#include "analysis/pricing_context.hpp"
#include "core/gate.hpp"
#include "pricing/billed_line.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

// A gate fails on an increase above both, if both are given.
struct IncreaseLimit {
  std::optional<Ratio> share;   // of the matched items' cost before
  std::optional<Money> amount;  // for a run, or with volumes for a month

  bool given() const { return share || amount; }
};

// What an amount is for: one run of each item, or a month at the items' volumes.
enum class Per : std::uint8_t { run, month };

// The terms on which two sides are compared.
struct DiffTerms {
  Volumes volumes;
  IncreaseLimit limit;
  Sampling sampling;

  Per per() const { return volumes.given() ? Per::month : Per::run; }
};

enum class ItemStatus : std::uint8_t { changed, added, removed, unmeasured, unchanged };

// One run of an item under one scenario.
struct PricedItem : Ruling {
  BilledLine before;
  BilledLine after;
  bool within_noise = false;

  bool counts() const { return standing == Standing::counted; }
};

struct DiffItem : MatchedItem {
  ItemStatus status = ItemStatus::unmeasured;
  Volume volume_before{unknown};  // differs from `volume` only where they are measured
  Volume volume{unknown};
  std::vector<PricedItem> priced{};  // by scenario

  // Costs of one run of this item, as amounts for `per`.
  CostPair scaled(CostPair a_run, Per per) const;
  CostPair costs(std::size_t scenario, Per per) const;
  // Unknown unless the item counts.
  Money change(std::size_t scenario, Per per) const;
  // It failed or was skipped after the change, which may hide a rise.
  bool broken() const { return after.fate == Fate::failed || after.fate == Fate::skipped; }
};

// Of the items that count. Its amounts are unknown if something ran and none counts.
struct DiffTotal {
  Money before{unknown};
  Money after{unknown};
  Estimate<Money> change;
  Estimate<Ratio> relative;  // to `before`
  bool rests_on_spread = false;
};

enum class DiffVerdict : std::uint8_t { not_known, no_change, within_noise, rise, saving };

struct IncreaseCheck : GateCheck {
  enum class Reason : std::uint8_t {
    // To pass
    nothing_ran,
    within_limit,
    within_share_only,  // of two limits
    within_amount_only,
    within_limit_at_worst,  // though the items that count are above it, or none does
    not_surely_above,
    // To fail
    surely_above,
    surely_above_at_best,  // though the items that count are not
    // To leave it unjudged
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

  Reason reason = Reason::nothing_compared;
  double chance_above = unknown;  // of the items that count
};

struct ScenarioDiff {
  DiffTotal per_run;
  std::optional<DiffTotal> per_month;
  DiffVerdict verdict = DiffVerdict::not_known;
  std::optional<IncreaseCheck> check;  // if a limit was given
  bool complete = false;               // no item is open or broken, and no input in doubt

  // The total that a limit is held against.
  const DiffTotal& judged() const { return per_month ? *per_month : per_run; }
};

// Where a file of volumes and the items fail to meet.
struct VolumeMisses {
  std::vector<std::string> without_volume;  // items that cost anything
  // Names in the file that no item has, while one that costs anything takes the volume of "*".
  std::vector<std::string> unused_names;
};

struct DiffResult {
  DiffTerms terms;
  SideFacts sides;
  std::vector<DiffItem> items;  // the largest change first, then those that do not count
  std::vector<ScenarioDiff> scenarios;
  std::vector<PriceAccount> prices;  // by scenario
  PriceList price_list;
  Spread spread;
  CoveredTime covered;
  VolumeMisses volume_misses;
  // Indices of items: the one that rose most, and the one whose number of runs changed by the most
  // money although volumes are not measured.
  std::optional<std::size_t> largest_rise;
  std::optional<std::size_t> uneven_runs;
  Notes notes;

  const Scenario& scenario(std::size_t index) const { return prices[index].scenario; }
};

// The tables need `matching_keys`, and their times if volumes are measured.
DiffResult diff(const JobTable& before, const JobTable& after, const Grouping& grouping,
                DiffTerms terms, const PricingContext& pricing);

}  // namespace bqworth
