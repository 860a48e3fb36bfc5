#include "input/exports/stored_tables.hpp"

#include <fmt/core.h>

#include <array>

#include "core/text.hpp"
#include "input/exports/rows.hpp"
#include "input/jobs/records/fault.hpp"

namespace bqworth {
namespace {

// TABLE_STORAGE has no such column, so each export names its own. The first that a row has counts.
constexpr std::array<std::string_view, 16> location_columns{
    "location",         "dataset_location", "table_location", "schema_location",
    "storage_location", "data_location",    "bq_location",    "location_id",
    "dataset_region",   "table_region",     "storage_region", "bq_region",
    "job_location",     "gcp_region",       "region",         "region_name"};

std::string location_in(const ExportRow& row) {
  for (const std::string_view column : location_columns) {
    if (row.has(column)) return location_named(row.text(column));
  }
  return "";
}

void read_dataset_settings(const ExportRow& row, StoredTable& table) {
  if (row.has("storage_billing_model")) {
    const std::string model = lower_case(row.text("storage_billing_model"));
    if (model != "logical" && model != "physical") {
      throw records::Fault(fmt::format("storage_billing_model is {}", in_quotes(model)),
                           "Write LOGICAL or PHYSICAL");
    }
    table.billing = model == "logical" ? StorageBilling::logical : StorageBilling::physical;
  }
  if (row.has("max_time_travel_hours")) {
    const double hours = row.figure("max_time_travel_hours");
    if (hours < 48 || hours > 168) {
      throw records::Fault(fmt::format("max_time_travel_hours is {}", hours), "Give 48 to 168");
    }
    table.window = unit::hour * hours;
  }
}

// Without the column `deleted`, other columns may show it.
void read_deletion(const ExportRow& row, StoredTable& table) {
  if (row.mentions("deleted")) {
    table.deleted = row.flag("deleted");
  } else if (row.mentions("table_deletion_time") || row.mentions("table_deletion_reason")) {
    table.deleted = row.has("table_deletion_time") || row.has("table_deletion_reason");
  } else {
    table.deletion_known = false;
  }
  table.deleted_with_dataset =
      table.deleted && records::spells(row.text("table_deletion_reason"), "datasetdeletion");
}

StoredTable stored_table(const ExportRow& row) {
  StoredTable table;
  table.dataset = {row.text(row.has("project_id") ? "project_id" : "table_catalog"),
                   location_in(row), row.name("table_schema")};
  table.name = row.name("table_name");
  table.origin = row.origin();
  const std::string type = lower_case(row.text("table_type"));
  table.shares_storage = type == "clone" || type == "snapshot";
  table.type_known = !type.empty();
  read_deletion(row, table);
  table.created = row.time_if_readable("creation_time");
  table.active_logical = Bytes(row.figure("active_logical_bytes"));
  table.long_term_logical = Bytes(row.figure("long_term_logical_bytes"));
  table.active_physical = Bytes(row.figure("active_physical_bytes"));
  table.long_term_physical = Bytes(row.figure("long_term_physical_bytes"));
  table.time_travel = Bytes(row.figure("time_travel_physical_bytes"));
  table.fail_safe = Bytes(row.figure("fail_safe_physical_bytes"));
  if (table.time_travel > table.active_physical) {
    throw records::Fault(
        fmt::format("time_travel_physical_bytes, {}, is more than the active_physical_bytes that "
                    "include it, {}",
                    table.time_travel.count(), table.active_physical.count()),
        "Export both columns as the view has them");
  }
  read_dataset_settings(row, table);
  return table;
}

}  // namespace

StoredTables read_stored_tables(const std::vector<std::string>& paths, Sources& sources) {
  std::vector<std::string_view> texts{"project_id",
                                      "table_catalog",
                                      "table_schema",
                                      "table_name",
                                      "table_type",
                                      "creation_time",
                                      "deleted",
                                      "table_deletion_time",
                                      "table_deletion_reason",
                                      "storage_billing_model",
                                      "max_time_travel_hours"};
  texts.insert(texts.end(), location_columns.begin(), location_columns.end());
  StoredTables stored;
  stored.account = read_export(
      {"storage",
       texts,
       {"active_logical_bytes", "long_term_logical_bytes", "active_physical_bytes",
        "long_term_physical_bytes", "time_travel_physical_bytes", "fail_safe_physical_bytes"},
       paths,
       records::ExportKind::storage},
      sources, [&](const ExportRow& row) -> StoreRow {
        return [&stored, table = stored_table(row)]() mutable {
          stored.tables.push_back(std::move(table));
        };
      });
  return stored;
}

}  // namespace bqworth
