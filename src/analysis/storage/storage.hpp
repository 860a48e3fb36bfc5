// Logical against physical storage billing, dataset by dataset.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/pricing_context.hpp"
#include "analysis/storage/stored_table.hpp"
#include "pricing/billed_line.hpp"

namespace bqworth {

// Only an ordinary dataset's billing can be changed.
enum class DatasetKind : std::uint8_t {
  ordinary,
  hidden,   // BigQuery's own, with the temporary tables of scripts and sessions
  deleted,  // or at least without a live table, which looks the same
};

struct DatasetCosts {
  DatasetId id;
  DatasetKind kind = DatasetKind::ordinary;
  std::size_t tables = 0;
  std::string name = {};  // with its project where the export has several
  Bytes logical{0};
  Bytes physical{0};  // as billed: time travel and fail-safe included
  Bytes history{0};   // time travel and fail-safe
  MoneyPerMonth logical_cost{0};
  MoneyPerMonth physical_cost{0};  // with the time-travel window that was asked for
  MoneyPerMonth cost_today{0};
  BilledLines logical_lines = {};  // these add up to `logical_cost` and `physical_cost`
  BilledLines physical_lines = {};
  StorageBilling billing = StorageBilling::logical;  // today's
  bool billing_assumed = false;
  bool window_changes = false;
  Ratio compression{unknown};             // logical over physical, of the live data
  Ratio break_even_compression{unknown};  // physical billing is cheaper above it

  // Its clones and snapshots, whose billed size is unknown, could turn the saving into a loss.
  bool undecided = false;

  bool can_change() const { return kind == DatasetKind::ordinary && !undecided; }
  // The billing to be on. It is today's in a tie, and where no change can be advised.
  StorageBilling cheaper() const;
  MoneyPerMonth cost_under(StorageBilling model) const {
    return model == StorageBilling::logical ? logical_cost : physical_cost;
  }
  // With a longer time-travel window, this can be above today's cost.
  MoneyPerMonth best_cost() const { return can_change() ? cost_under(cheaper()) : cost_today; }
  MoneyPerMonth saving() const { return std::max(cost_today - best_cost(), MoneyPerMonth(0)); }

  // The advice: whether to change anything, and which of the two settings.
  bool change_pays() const { return saving() > MoneyPerMonth(0); }
  bool should_switch() const { return change_pays() && cheaper() != billing; }
  bool should_set_window() const {
    return change_pays() && cheaper() == StorageBilling::physical && window_changes;
  }
};

enum class StorageVerdict : std::uint8_t {
  change,             // at least one dataset saves by a change
  window_costs_more,  // even with each dataset on its cheaper billing
  undecided,          // clones or snapshots could undo every saving that there is
  nothing_to_switch,  // every dataset is hidden or deleted
  use_assumed,        // the billing that was assumed, as the export does not say, is the cheaper
  keep,               // each dataset is known to be on its cheaper billing
};

struct StorageResult {
  std::optional<Period> window;  // of time travel, where one was priced in place of today's
  PriceList price_list;
  PriceAccount prices;
  InputAccount input;
  std::vector<DatasetCosts> datasets = {};  // the largest saving first
  std::size_t tables = 0;
  bool location_assumed = false;
  Notes notes = {};  // on the prices

  StorageVerdict verdict = StorageVerdict::keep;
  bool in_doubt = false;  // the export may be incomplete
  // These are the sums over all datasets.
  MoneyPerMonth cost_today{0};
  MoneyPerMonth best_cost{0};
  MoneyPerMonth saving{0};
};

// Prices the tables under the context's one scenario.
StorageResult compare_storage(StoredTables stored, std::optional<Period> window,
                              const PricingContext& pricing);

}  // namespace bqworth
