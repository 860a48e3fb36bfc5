#include "analysis/storage/one_moment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <map>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/parallel.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

constexpr std::string_view latest_export_only = "Give only the latest export of each project";

// For each setting of a dataset, the first row that states it.
struct StatedSettings {
  const StoredTable* any = nullptr;
  const StoredTable* billing = nullptr;
  const StoredTable* window = nullptr;
};
using SettingsByDataset = std::unordered_map<DatasetId, StatedSettings, DatasetHash>;

[[noreturn]] void refuse_disagreement(const StoredTable& later, const StoredTable& first,
                                      const std::string& problem) {
  throw InputError(later.origin, fmt::format("{} at {}", problem, first.origin.text()),
                   later.dataset.project.empty()
                       ? "Export the column project_id too, and give one export of each project"
                       : latest_export_only);
}

// A dataset with and without its project or location would be counted as two.
void require_full_names(const SettingsByDataset& datasets) {
  for (const auto& [id, stated] : datasets) {
    for (const DatasetId& vague :
         {DatasetId{"", id.location, id.name}, DatasetId{id.project, "", id.name},
          DatasetId{"", "", id.name}}) {
      const auto other = datasets.find(vague);
      if (vague == id || other == datasets.end()) continue;
      throw InputError(
          other->second.any->origin,
          fmt::format("the dataset {} has no {}, and may be the one at {}", in_quotes(id.name),
                      vague.project != id.project ? "project_id" : "location",
                      stated.any->origin.text()),
          "Export that column in every file, and each project once");
    }
  }
}

auto state_of(const StoredTable& table) {
  return std::tie(table.deleted, table.active_logical, table.long_term_logical,
                  table.active_physical, table.long_term_physical, table.time_travel,
                  table.fail_safe);
}

// A name may belong to one live table and to any number of dropped ones, even of one size.
class RepeatFinder {
 public:
  explicit RepeatFinder(const std::deque<StoredTable>& tables)
      : tables_(tables), repeated_(tables.size()) {}

  std::vector<bool> find() && {
    const std::vector<Namesakes> groups = rows_that_share_names();
    for (const Namesakes& rows : groups) check_live_rows(rows);
    for (const Namesakes& rows : groups) {
      const bool dated = std::ranges::all_of(
          rows, [&](std::size_t row) { return tables_[row].created.has_value(); });
      dated ? mark_by_creation(rows) : mark_by_count(rows);
    }
    return std::move(repeated_);
  }

 private:
  using Namesakes = std::vector<std::size_t>;  // the rows of one table name, in the order read
  using State = decltype(state_of(StoredTable()));
  using RowsByState = std::map<State, std::vector<std::size_t>>;

  std::vector<Namesakes> rows_that_share_names() const {
    std::vector<std::pair<std::size_t, std::size_t>> by_hash(tables_.size());  // and then by row
    const auto hash_row = [&](std::size_t row) {
      std::size_t hash = DatasetHash()(tables_[row].dataset);
      boost::hash_combine(hash, std::hash<std::string>()(tables_[row].name));
      by_hash[row] = {hash, row};
    };
    for_each_index(tables_.size(), hash_row, rows_a_thread);
    std::ranges::sort(by_hash);
    std::vector<Namesakes> groups;
    for (std::size_t first = 0, end = 0; first < by_hash.size(); first = end) {
      while (end < by_hash.size() && by_hash[end].first == by_hash[first].first) ++end;
      if (end - first == 1) continue;
      std::map<std::tuple<const DatasetId&, const std::string&>, Namesakes> by_name;
      for (std::size_t i = first; i < end; ++i) {
        const std::size_t row = by_hash[i].second;
        by_name[std::tie(tables_[row].dataset, tables_[row].name)].push_back(row);
      }
      for (auto& [name, rows] : by_name) groups.push_back(std::move(rows));
    }
    return groups;
  }

  void require_same_state(std::size_t later, std::size_t first) const {
    const StoredTable& table = tables_[later];
    if (state_of(table) == state_of(tables_[first])) return;
    if (!table.deletion_known) {
      throw InputError(
          table.origin,
          fmt::format("the table {} has other sizes at {}, so one may be a dropped copy",
                      in_quotes(table.name), tables_[first].origin.text()),
          "Export the column deleted too, and give one export of each project");
    }
    const char* difference = table.deleted == tables_[first].deleted ? "has other sizes"
                             : table.deleted                         ? "is deleted here, but not"
                                                                     : "is live here, but deleted";
    refuse_disagreement(table, tables_[first],
                        fmt::format("the table {} {}", in_quotes(table.name), difference));
  }

  void check_live_rows(const Namesakes& rows) {
    std::optional<std::size_t> first;
    std::map<std::string_view, std::size_t> in_file;
    for (const std::size_t row : rows) {
      if (tables_[row].deleted) continue;
      if (!first) first = row;
      require_same_state(row, *first);
      repeated_[row] = row != *first;
      const std::string& file = tables_[row].origin.source;
      exports_in_[file] = std::max(exports_in_[file], ++in_file[file]);
    }
  }

  void mark_by_creation(const Namesakes& rows) {
    std::map<std::optional<Second>, std::size_t> first_created;
    for (const std::size_t row : rows) {
      const auto [first, is_new] = first_created.try_emplace(tables_[row].created, row);
      require_same_state(row, first->second);
      if (!is_new) repeated_[row] = true;
    }
  }

  // Without creation times, every export that has the name must show the same tables under it.
  void mark_by_count(const Namesakes& rows) {
    std::map<std::string_view, RowsByState> by_file;
    for (const std::size_t row : rows)
      by_file[tables_[row].origin.source][state_of(tables_[row])].push_back(row);
    const std::string_view first_file = tables_[rows.front()].origin.source;
    const std::map<State, std::size_t> counts = tables_in(first_file, by_file[first_file]);
    for (const auto& [file, states] : by_file) {
      if (tables_in(file, states) != counts) refuse_copies(states.begin()->second[0], rows.front());
      for (const auto& [state, same] : states) {
        const std::size_t kept = file == first_file ? counts.at(state) : 0;
        for (std::size_t i = kept; i < same.size(); ++i) repeated_[same[i]] = true;
      }
    }
  }

  // How many tables of each state one file's rows of a name stand for.
  std::map<State, std::size_t> tables_in(std::string_view file, const RowsByState& states) const {
    const auto joined = exports_in_.find(file);
    const std::size_t exports = joined != exports_in_.end() ? joined->second : 1;
    std::map<State, std::size_t> counts;
    for (const auto& [state, same] : states) {
      if (same.size() % exports != 0 && states.size() > 1)
        refuse_copies(states.rbegin()->second[0], states.begin()->second[0]);
      counts.emplace(state, (same.size() + exports - 1) / exports);
    }
    return counts;
  }

  [[noreturn]] void refuse_copies(std::size_t row, std::size_t other) const {
    throw InputError(
        tables_[row].origin,
        fmt::format("the table {} is also at {}, and it cannot be told whether that "
                    "is a dropped copy or the same table on another day",
                    in_quotes(tables_[row].name), tables_[other].origin.text()),
        fmt::format("{}, in one file or with the column creation_time", latest_export_only));
  }

  const std::deque<StoredTable>& tables_;
  std::vector<bool> repeated_;
  // How many exports were joined into a file: as often as it repeats a live table.
  std::map<std::string_view, std::size_t> exports_in_;
};

}  // namespace

void share_dataset_settings(std::deque<StoredTable>& tables) {
  SettingsByDataset datasets;
  for (const StoredTable& table : tables) {
    StatedSettings& stated = datasets[table.dataset];
    if (stated.any == nullptr) stated.any = &table;
    const auto agree = [&](auto setting, const StoredTable*& first, std::string_view column) {
      if (!(table.*setting)) return;
      if (first == nullptr) first = &table;
      if (first->*setting == table.*setting) return;
      refuse_disagreement(
          table, *first,
          fmt::format("the dataset {} has another {}", in_quotes(table.dataset.name), column));
    };
    agree(&StoredTable::billing, stated.billing, "storage_billing_model");
    agree(&StoredTable::window, stated.window, "max_time_travel_hours");
  }
  require_full_names(datasets);
  for (StoredTable& table : tables) {
    if (table.billing && table.window) continue;
    const StatedSettings& stated = datasets.at(table.dataset);
    if (stated.billing != nullptr) table.billing = stated.billing->billing;
    if (stated.window != nullptr) table.window = stated.window->window;
  }
}

std::size_t drop_repeats(std::deque<StoredTable>& tables) {
  const std::vector<bool> repeated = RepeatFinder(tables).find();
  std::size_t row = 0;
  return std::erase_if(tables, [&](const StoredTable&) { return repeated[row++]; });
}

}  // namespace bqworth
