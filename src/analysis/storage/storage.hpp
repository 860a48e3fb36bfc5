// Logical against physical storage billing, dataset by dataset.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/pricing_context.hpp"
#include "analysis/storage/stored_table.hpp"
#include "pricing/billed_line.hpp"
#include "stats/simulator.hpp"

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
  Bytes logical{0};
  Bytes physical{0};  // as billed: time travel and fail-safe included
  Bytes history{0};   // time travel and fail-safe
  MoneyPerMonth logical_cost{0};
  MoneyPerMonth physical_cost{0};  // with the window that was asked for
  MoneyPerMonth cost_today{0};
  BilledLines logical_lines = {};  // that add up to those two
  BilledLines physical_lines = {};
  StorageBilling billing = StorageBilling::logical;
  bool billing_assumed = false;
  bool window_changes = false;
  Ratio compression{unknown};  // logical over physical, of the live data
  Ratio flips_at{unknown};     // physical is cheaper above this compression

  // Its clones and snapshots, whose billed size is unknown, could turn the saving into a loss.
  bool undecided = false;

  bool can_change() const { return kind == DatasetKind::ordinary && !undecided; }
  // The billing to be on. It is today's in a tie, and where no change can be advised.
  StorageBilling cheaper() const;
  MoneyPerMonth cost_under(StorageBilling model) const {
    return model == StorageBilling::logical ? logical_cost : physical_cost;
  }
  MoneyPerMonth best_cost() const { return can_change() ? cost_under(cheaper()) : cost_today; }
  MoneyPerMonth saving() const { return cost_today - best_cost(); }
};

struct StorageResult {
  std::vector<DatasetCosts> datasets;  // the largest saving first
  std::optional<Period> window;
  PriceAccount prices;
  InputAccount account;
  std::size_t tables = 0;
  bool location_assumed = false;
};

// Under the context's one scenario. `window` is a time-travel window to price in place of today's.
StorageResult compare_storage(StoredTables stored, std::optional<Period> window,
                              const PricingContext& pricing, Simulator& simulator);

}  // namespace bqworth
