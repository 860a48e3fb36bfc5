// Logical against physical storage billing, dataset by dataset.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "analysis/pricing_context.hpp"
#include "core/job_table.hpp"
#include "pricing/billed_line.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

struct DatasetId {
  std::string project;   // empty when the export has none
  std::string location;  // likewise
  std::string name;

  friend auto operator<=>(const DatasetId&, const DatasetId&) = default;
};

// One row of TABLE_STORAGE.
struct StoredTable {
  DatasetId dataset;
  std::string name;
  Origin origin;
  bool shares_storage = false;  // a clone or a snapshot, shown at the size of its source
  bool type_known = true;
  bool deleted = false;
  Bytes active_logical;
  Bytes long_term_logical;
  Bytes active_physical;  // time travel included, fail-safe not
  Bytes long_term_physical;
  Bytes time_travel;
  Bytes fail_safe;
  std::optional<StorageBilling> billing;  // the dataset's, where the export has it
  std::optional<Period> window;           // of time travel, likewise
};

struct StoredTables {
  std::deque<StoredTable> tables;
  InputAccount account;
};

struct DatasetCosts {
  DatasetId id;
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

  // A tie keeps today's.
  StorageBilling cheaper() const;
  MoneyPerMonth best_cost() const { return std::min(logical_cost, physical_cost); }
  MoneyPerMonth saving() const { return cost_today - best_cost(); }
};

struct StorageResult {
  std::vector<DatasetCosts> datasets;  // the largest saving first
  std::optional<Period> window;
  PriceAccount prices;
  InputAccount account;
  std::size_t tables = 0;
};

// Under the context's one scenario. `window` is a time-travel window to price in place of today's.
StorageResult compare_storage(StoredTables stored, std::optional<Period> window,
                              const PricingContext& pricing, Simulator& simulator);

}  // namespace bqworth
