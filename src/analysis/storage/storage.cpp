// Follows the forecast in Google's reference for TABLE_STORAGE, and counts materialized views too.
#include "analysis/storage/storage.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "analysis/storage/one_moment.hpp"
#include "core/exact_sum.hpp"
#include "pricing/storage_charge.hpp"
#include "pricing/temporary_tables.hpp"
#include "stats/simulator.hpp"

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

// What the export has under one dataset's name.
struct DatasetRows {
  bool hidden = false;
  bool has_live_table = false;
  DatasetSizes own;
  DatasetSizes former;                     // of a deleted dataset that had the same name
  std::vector<const StoredTable*> clones;  // snapshots too
};

DatasetCosts costs_of(const DatasetId& id, DatasetKind kind, const DatasetSizes& sizes,
                      std::optional<Period> window, Rates& rates, Simulator& simulator) {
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

  DatasetCosts costs{id, kind, sizes.tables};
  const Period today = sizes.window.value_or(rates.scenario().time_travel);
  const double stretch = kind == DatasetKind::ordinary ? window.value_or(today).in(today) : 1;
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
    costs.break_even_compression = costs.compression * costs.physical_cost.in(costs.logical_cost);
  }
  return costs;
}

// A temporary table is billed only while it lives, and only for its current, active bytes.
void keep_billed_bytes_of_temporary(StoredTable& table) {
  const double live = table.deleted ? 0 : 1;
  table.active_logical = (table.active_logical + table.long_term_logical) * live;
  table.active_physical =
      (table.active_physical - table.time_travel + table.long_term_physical) * live;
  table.long_term_logical = table.long_term_physical = Bytes(0);
  table.time_travel = table.fail_safe = Bytes(0);
}

void count_left_out(InputAccount& account, const char* id, const char* reason, std::size_t count) {
  if (count > 0) account.left_out.push_back({id, reason, count});
}

// Rows that are not priced are counted in `account`.
std::map<DatasetId, DatasetRows> rows_by_dataset(std::deque<StoredTable>& tables,
                                                 InputAccount& account) {
  std::unordered_map<DatasetId, DatasetRows, DatasetHash> found;
  std::size_t clones = 0;
  std::size_t cached = 0;
  std::size_t empty = 0;
  for (const StoredTable& table : tables) {
    if (!table.deleted) found[table.dataset].has_live_table = true;
  }
  for (StoredTable& table : tables) {
    const TableUse use = table_use(table.dataset.name, table.name);
    if (use == TableUse::temporary) keep_billed_bytes_of_temporary(table);
    DatasetRows& rows = found[table.dataset];
    rows.hidden = use != TableUse::ordinary;
    if (use == TableUse::cached_result) {
      ++cached;
    } else if (table.shares_storage) {
      ++clones;
      rows.clones.push_back(&table);
    } else if (table.active_physical + table.long_term_physical + table.fail_safe == Bytes(0)) {
      ++empty;
    } else {
      (table.deleted_with_dataset && rows.has_live_table ? rows.former : rows.own).add(table);
    }
  }
  count_left_out(account, "shared-storage", "of clones and snapshots", clones);
  count_left_out(account, "cached-results", "of cached results (free)", cached);
  count_left_out(account, "no-storage", "without physical bytes to bill", empty);
  if (clones > 0) {
    account.notes.push_back(
        {"shared-storage",
         "Costs are those of tables with storage of their own. What clones and snapshots add is "
         "not known, so a change is advised only if it pays whatever they add."});
  }
  return {std::make_move_iterator(found.begin()), std::make_move_iterator(found.end())};
}

// A clone is billed for what differs from its source: from nothing up to the size that is shown.
bool clones_could_undo(const DatasetCosts& dataset, const DatasetRows& rows,
                       std::optional<Period> window, Rates& rates, Simulator& simulator) {
  if (!dataset.change_pays()) return false;
  MoneyPerMonth worst_loss(0);
  for (const StoredTable* clone : rows.clones) {
    DatasetSizes sizes;
    sizes.add(*clone);
    const DatasetCosts whole = costs_of(dataset.id, dataset.kind, sizes, window, rates, simulator);
    worst_loss +=
        std::max(whole.cost_under(dataset.cheaper()) - whole.cost_today, MoneyPerMonth(0));
  }
  return worst_loss >= dataset.saving();
}

void name_datasets(std::vector<DatasetCosts>& datasets) {
  const bool one_project = std::ranges::all_of(datasets, [&](const DatasetCosts& each) {
    return each.id.project == datasets.front().id.project;
  });
  for (DatasetCosts& each : datasets) {
    const bool bare = one_project || each.id.project.empty();
    each.name = bare ? each.id.name : each.id.project + "." + each.id.name;
  }
}

StorageVerdict storage_verdict(const StorageResult& result) {
  const auto any = [&](auto test) { return std::ranges::any_of(result.datasets, test); };
  if (result.window && result.best_cost > result.cost_today)
    return StorageVerdict::window_costs_more;
  if (any(&DatasetCosts::change_pays)) return StorageVerdict::change;
  if (any(&DatasetCosts::undecided)) return StorageVerdict::undecided;
  if (!any(&DatasetCosts::can_change)) return StorageVerdict::nothing_to_switch;
  const bool assumed =
      any([](const DatasetCosts& each) { return each.can_change() && each.billing_assumed; });
  return assumed ? StorageVerdict::use_assumed : StorageVerdict::keep;
}

}  // namespace

StorageBilling DatasetCosts::cheaper() const {
  if (!can_change() || logical_cost == physical_cost) return billing;
  return physical_cost < logical_cost ? StorageBilling::physical : StorageBilling::logical;
}

StorageResult compare_storage(StoredTables stored, std::optional<Period> window,
                              const PricingContext& pricing) {
  StorageResult result{window, pricing.prices, pricing.accounts().front(),
                       std::move(stored.account)};
  std::deque<StoredTable>& tables = stored.tables;
  share_dataset_settings(tables);
  count_left_out(result.input, "repeated", "repeated", drop_repeats(tables));
  if (!std::ranges::all_of(tables, &StoredTable::type_known)) {
    result.input.notes.push_back(
        {"no-table-type",
         "Without table_type it cannot be told which rows are clones or snapshots, which are not "
         "billed at the size shown. Export that column too.",
         Note::Kind::doubt});
  }
  if (!std::ranges::all_of(tables, &StoredTable::deletion_known)) {
    result.input.notes.push_back(
        {"no-deleted-column",
         "Without the column deleted, every table counts as live, though logical billing charges "
         "nothing for dropped ones. Export that column too.",
         Note::Kind::doubt});
  }

  Graph graph;
  Simulator simulator({});
  Rates rates(result.prices.scenario, pricing.prices, graph);
  for (const auto& [id, rows] : rows_by_dataset(tables, result.input)) {
    if (rows.own.tables > 0) {
      const DatasetKind kind = rows.hidden           ? DatasetKind::hidden
                               : rows.has_live_table ? DatasetKind::ordinary
                                                     : DatasetKind::deleted;
      DatasetCosts costs = costs_of(id, kind, rows.own, window, rates, simulator);
      costs.undecided = clones_could_undo(costs, rows, window, rates, simulator);
      result.datasets.push_back(std::move(costs));
    }
    if (rows.former.tables > 0) {
      result.datasets.push_back(
          costs_of(id, DatasetKind::deleted, rows.former, window, rates, simulator));
    }
  }
  if (result.datasets.empty()) {
    throw InputError({}, "no table in the export has billed storage of its own",
                     "Check its project and region");
  }
  result.prices.used = rates.used();
  require_prices({result.prices}, pricing.prices);
  result.notes = price_notes({result.prices}, pricing.prices);
  name_datasets(result.datasets);
  std::ranges::stable_sort(result.datasets, std::greater(), [](const DatasetCosts& each) {
    return std::tuple(each.cost_today - each.best_cost(), each.kind == DatasetKind::ordinary,
                      each.cost_today);
  });
  for (const DatasetCosts& each : result.datasets) {
    result.tables += each.tables;
    result.cost_today += each.cost_today;
    result.best_cost += each.best_cost();
    result.saving += each.saving();
    if (each.id.location.empty()) result.location_assumed = result.prices.scenario.region.empty();
  }
  result.verdict = storage_verdict(result);
  result.in_doubt = std::ranges::count(result.input.notes, Note::Kind::doubt, &Note::kind) > 0;
  return result;
}

}  // namespace bqworth
