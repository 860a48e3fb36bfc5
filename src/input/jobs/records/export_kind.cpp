#include "input/jobs/records/export_kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "input/jobs/records/schema.hpp"

namespace bqworth::records {
namespace {

constexpr std::array<std::string_view, 4> export_names{"jobs", "timeline", "storage",
                                                       "reservations"};

}  // namespace

std::string_view export_name(ExportKind kind) {
  return export_names[static_cast<std::size_t>(kind)];
}

std::optional<ExportKind> kind_with_columns(const std::vector<std::string>& columns) {
  // A record counts by its own name, whatever it holds.
  const auto has = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(columns, [&](std::string_view column) {
      const std::string_view outer = column.substr(0, column.find('.'));
      return std::ranges::any_of(names, [&](auto name) { return spells(outer, name); });
    });
  };
  if (has({"periodslotms"})) return ExportKind::timeline;
  if (has({"jobid", "jobreference", "jobs", "results", "entries", "protopayload",
           "protopayloadauditlog", "slotms", "totalslotms", "billedbytes", "bytesbilled",
           "totalbytesbilled", "totalbytesprocessed"}))
    return ExportKind::jobs;
  if (has({"activelogicalbytes", "activephysicalbytes", "totallogicalbytes", "totalphysicalbytes"}))
    return ExportKind::storage;
  if (has({"slotcapacity", "slotsassigned", "periodautoscaleslotseconds"}))
    return ExportKind::reservations;
  return std::nullopt;
}

std::optional<ExportKind> kind_saved_as(const std::string& path) {
  const std::string name = path.substr(path.rfind('/') + 1);
  const auto* found = std::ranges::find(export_names, name.substr(0, name.find('.')));
  if (found == export_names.end()) return std::nullopt;
  return static_cast<ExportKind>(found - export_names.begin());
}

void PassedOverFiles::add(const std::string& file, ExportKind kind) {
  files_.push_back(fmt::format("{} (a {} export)", file, export_name(kind)));
}

Note PassedOverFiles::remark(std::string_view wanted) const {
  return {"other-exports", fmt::format("Not read as {}: {}.", wanted, listed(files_, "and", 3))};
}

InputError PassedOverFiles::nothing_else(const std::string& folder, std::string_view wanted) const {
  return {{folder},
          fmt::format("the folder holds no {} beside {}", wanted, listed(files_, "and", 3)),
          fmt::format("Add the file that `bqworth sql {}` exports", wanted)};
}

}  // namespace bqworth::records
