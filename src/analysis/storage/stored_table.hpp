// The rows of a storage export.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "core/calendar.hpp"
#include "core/input_account.hpp"
#include "pricing/scenario.hpp"

namespace bqworth {

struct DatasetId {
  std::string project;   // empty when the export has none
  std::string location;  // likewise
  std::string name;

  friend auto operator<=>(const DatasetId&, const DatasetId&) = default;
};

struct DatasetHash {
  std::size_t operator()(const DatasetId& id) const {
    const std::hash<std::string> hash;
    return (hash(id.project) * 31 + hash(id.location)) * 31 + hash(id.name);
  }
};

// One row of TABLE_STORAGE.
struct StoredTable {
  DatasetId dataset;
  std::string name;
  Origin origin;
  std::optional<Second> created;  // tells a table from dropped ones of the same name
  bool shares_storage = false;    // a clone or a snapshot, shown at the size of its source
  bool type_known = true;
  bool deleted = false;
  bool deletion_known = true;  // if not, the table counts as live
  bool deleted_with_dataset = false;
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

}  // namespace bqworth
