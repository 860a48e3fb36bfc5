// Follows the forecast in Google's reference for TABLE_STORAGE, and counts materialized views too.
#include "analysis/storage/storage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "core/exact_sum.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "pricing/storage_charge.hpp"

namespace bqworth {
namespace {

struct DatasetSizes {
  std::size_t tables = 0;
  ExactSum active_logical;
  ExactSum long_term_logical;
  ExactSum active_physical;  // without time travel
  ExactSum long_term_physical;
  ExactSum time_travel;
  ExactSum fail_safe;
  std::optional<StorageBilling> billing;
  std::optional<Period> window;

  void add(const StoredTable& table) {
    ++tables;
    active_logical.add(table.deleted ? 0 : table.active_logical.count());
    long_term_logical.add(table.deleted ? 0 : table.long_term_logical.count());
    active_physical.add((table.active_physical - table.time_travel).count());
    long_term_physical.add(table.long_term_physical.count());
    time_travel.add(table.time_travel.count());
    fail_safe.add(table.fail_safe.count());
    if (table.billing) billing = table.billing;
    if (table.window) window = table.window;
  }
};

DatasetCosts costs_of(const DatasetId& id, const DatasetSizes& sizes, std::optional<Period> window,
                      Rates& rates, Simulator& simulator) {
  const auto bytes = [](const ExactSum& sum) { return Bytes(sum.value()); };
  const auto expected = [&](Formula formula) {
    return formula.is_constant() ? formula.constant() : simulator.expected({&formula, 1}).front();
  };
  const auto lines = [&](StorageBilling billing, Bytes active, Bytes long_term) {
    BilledLines both;
    for (const auto& [age, size] :
         {std::pair(StorageAge::active, active), {StorageAge::long_term, long_term}}) {
      const Rate rate = storage_rate(billing, age);
      const Charge charge = rates.charge(rate, size.in(unit::gib), id.location);
      both.push_back({std::string(info(rate).title), charge.unit, size / unit::gib,
                      Money(expected(charge.price.count()))});
    }
    return both;
  };
  const auto physical_lines = [&](Bytes history) {
    return lines(StorageBilling::physical, bytes(sizes.active_physical) + history,
                 bytes(sizes.long_term_physical));
  };
  const auto cost = [](const BilledLines& both) {
    return (both[0].cost() + both[1].cost()) / unit::month;
  };

  DatasetCosts costs{id, sizes.tables};
  const Period today = sizes.window.value_or(rates.scenario().time_travel);
  const double stretch = window.value_or(today).in(today);
  const Bytes live = bytes(sizes.active_physical) + bytes(sizes.long_term_physical);
  costs.window_changes = std::abs(stretch - 1) > 1e-6;
  costs.logical = bytes(sizes.active_logical) + bytes(sizes.long_term_logical);
  costs.history =
      bytes(sizes.time_travel) * (costs.window_changes ? stretch : 1) + bytes(sizes.fail_safe);
  costs.physical = live + costs.history;
  costs.logical_lines =
      lines(StorageBilling::logical, bytes(sizes.active_logical), bytes(sizes.long_term_logical));
  costs.physical_lines = physical_lines(costs.history);
  costs.logical_cost = cost(costs.logical_lines);
  costs.physical_cost = cost(costs.physical_lines);
  costs.billing = sizes.billing.value_or(rates.scenario().storage_billing);
  costs.billing_assumed = !sizes.billing;
  costs.cost_today = costs.billing == StorageBilling::logical
                         ? costs.logical_cost
                         : cost(physical_lines(bytes(sizes.time_travel) + bytes(sizes.fail_safe)));
  if (live > Bytes(0) && costs.logical_cost > MoneyPerMonth(0)) {
    costs.compression = costs.logical / live;
    // Time travel and fail-safe are compressed like the live data.
    costs.flips_at = costs.compression * costs.physical_cost.in(costs.logical_cost);
  }
  return costs;
}

struct DatasetHash {
  std::size_t operator()(const DatasetId& id) const {
    const std::hash<std::string> hash;
    return (hash(id.project) * 31 + hash(id.location)) * 31 + hash(id.name);
  }
};

// The same row again is one table. A table that was dropped and made again has a row of each kind.
bool repeats(const StoredTable& later, const StoredTable& first) {
  if (std::tie(later.name, later.dataset, later.deleted) !=
      std::tie(first.name, first.dataset, first.deleted))
    return false;
  const auto sizes = [](const StoredTable& each) {
    return std::tie(each.active_logical, each.long_term_logical, each.active_physical,
                    each.long_term_physical, each.time_travel, each.fail_safe);
  };
  if (sizes(later) == sizes(first)) return true;
  if (later.deleted) return false;
  throw InputError(
      later.origin,
      fmt::format("the table {} has other sizes at {}", in_quotes(first.name), first.origin.text()),
      later.dataset.project.empty()
          ? "Export the column project_id too, and give one export of each project"
          : "Give only the latest export of each project");
}

std::size_t drop_repeats(std::deque<StoredTable>& tables) {
  std::vector<std::pair<std::size_t, std::size_t>> by_hash(tables.size());  // and then by row
  const auto hash_row = [&](std::size_t row) {
    const StoredTable& table = tables[row];
    std::size_t hash = DatasetHash()(table.dataset);
    boost::hash_combine(hash, std::hash<std::string>()(table.name));
    // A nightly table may have been dropped very often.
    if (table.deleted) boost::hash_combine(hash, (table.active_physical + table.fail_safe).count());
    by_hash[row] = {hash, row};
  };
  for_each_index(tables.size(), hash_row, rows_a_thread);
  std::ranges::sort(by_hash);
  std::vector<bool> repeated(tables.size());
  // Dropped copies of a table may be of one size, so those in one file differ, unless it repeats
  // others.
  std::vector<std::size_t> dropped_twins;
  std::set<std::string_view> joined_files;
  std::vector<std::size_t> distinct;  // rows of one hash
  for (std::size_t i = 0; i < by_hash.size(); ++i) {
    const std::size_t row = by_hash[i].second;
    if (i > 0 && by_hash[i - 1].first != by_hash[i].first) distinct.clear();
    const auto first = std::ranges::find_if(
        distinct, [&](std::size_t each) { return repeats(tables[row], tables[each]); });
    repeated[row] = first != distinct.end();
    if (!repeated[row]) {
      distinct.push_back(row);
    } else if (const std::string& file = tables[row].origin.source;
               file == tables[*first].origin.source) {
      if (tables[row].deleted) dropped_twins.push_back(row);
      if (!tables[row].deleted) joined_files.insert(file);
    }
  }
  for (const std::size_t twin : dropped_twins)
    repeated[twin] = joined_files.contains(tables[twin].origin.source);
  std::size_t row = 0;
  return std::erase_if(tables, [&](const StoredTable&) { return repeated[row++]; });
}

}  // namespace

StorageBilling DatasetCosts::cheaper() const {
  if (logical_cost == physical_cost) return billing;
  return physical_cost < logical_cost ? StorageBilling::physical : StorageBilling::logical;
}

StorageResult compare_storage(StoredTables stored, std::optional<Period> window,
                              const PricingContext& pricing, Simulator& simulator) {
  StorageResult result{{}, window, pricing.accounts().front(), std::move(stored.account)};
  const auto leave_out = [&](const char* id, const char* reason, std::size_t count) {
    if (count > 0) result.account.left_out.push_back({id, reason, count});
    return count;
  };
  std::deque<StoredTable>& tables = stored.tables;
  leave_out("repeated", "repeated", drop_repeats(tables));
  if (leave_out(
          "shared-storage", "of clones and snapshots",
          std::erase_if(tables, [](const StoredTable& each) { return each.shares_storage; })) > 0) {
    result.account.notes.push_back(
        {"shared-storage",
         "A clone or snapshot is billed only for what differs from its source, which the export "
         "does not show. That part is missing from both costs."});
  }
  if (!std::ranges::all_of(tables, &StoredTable::type_known)) {
    result.account.notes.push_back(
        {"no-table-type",
         "Without table_type, any clone or snapshot is counted at the full size of its source."});
  }
  leave_out("no-storage", "without physical bytes",
            std::erase_if(tables, [](const StoredTable& each) {
              return each.active_physical + each.long_term_physical + each.fail_safe == Bytes(0);
            }));
  if (tables.empty()) {
    throw InputError({}, "no table in the export has storage of its own",
                     "Check its project and region");
  }
  result.tables = tables.size();

  std::unordered_map<DatasetId, DatasetSizes, DatasetHash> found;
  for (const StoredTable& table : tables) found[table.dataset].add(table);
  const std::map<DatasetId, DatasetSizes> datasets(found.begin(), found.end());
  Graph graph;
  Rates rates(result.prices.scenario, pricing.prices, graph);
  for (const auto& [id, sizes] : datasets) {
    result.datasets.push_back(costs_of(id, sizes, window, rates, simulator));
  }
  result.prices.used = rates.used();
  require_prices({result.prices}, pricing.prices);
  std::ranges::stable_sort(result.datasets, std::greater(), [](const DatasetCosts& each) {
    return std::tuple(each.saving(), each.cost_today);
  });
  return result;
}

}  // namespace bqworth
