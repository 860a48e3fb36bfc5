#include "input/volume_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/text.hpp"
#include "input/exports/rows.hpp"
#include "input/sources.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {
namespace {

void add_volume(Volumes& volumes, const std::string& name, const Setting& volume) {
  if (name != Volumes::every_other && name.find('*') != std::string::npos) {
    throw InputError(volume.origin, in_quotes(name) + " is a pattern",
                     "Name each item, and use \"*\" alone for all the others");
  }
  if (!volumes.by_name.emplace(name, exact_quantity(volume, measure::volume())).second) {
    throw InputError(volume.origin, in_quotes(name) + " has a volume already",
                     "Give each name once");
  }
}

// TOML reads a name with dots and no quotes as tables inside tables.
void add_volumes(Volumes& volumes, const Setting& table, const std::string& path) {
  for (const Setting& child : table.children) {
    if (child.kind == Setting::Kind::table) {
      add_volumes(volumes, child, path + child.key + ".");
    } else {
      add_volume(volumes, path + child.key, child);
    }
  }
}

std::string_view first_filled(const ExportRow& row,
                              std::initializer_list<std::string_view> columns) {
  const auto* found = std::ranges::find_if(columns, [&](auto column) { return row.has(column); });
  return found != columns.end() ? *found : "";
}

void add_rows(Volumes& volumes, Sources& sources) {
  read_export(
      {"",
       {"name", "model", "unique_id", "volume"},
       {"runs_per_month", "runs_per_day"},
       {volumes.file}},
      sources, [&](const ExportRow& row) -> StoreRow {
        const std::string_view name = first_filled(row, {"name", "unique_id", "model"});
        const std::string_view count = first_filled(row, {"runs_per_month", "runs_per_day"});
        if (name.empty() || row.has("volume") != count.empty()) {
          throw InputError(row.origin(),
                           "a row needs a name, and one of volume, runs_per_month and runs_per_day",
                           "Under the header name,volume a row is like orders,24 / day");
        }
        const std::string text = count.empty() ? row.text("volume")
                                               : fmt::format("{} / {}", row.figure(count),
                                                             count.substr(count.rfind('_') + 1));
        return [&volumes, item = row.text(name),
                volume = Setting{Setting::Kind::value, "volume", text, row.origin(), {}}] {
          add_volume(volumes, item, volume);
        };
      });
}

}  // namespace

Volumes read_volumes(const Setting& option, Sources& sources) {
  const std::string extension = lower_case(std::filesystem::path(option.text).extension().string());
  Volumes volumes;
  volumes.measured = lower_case(trimmed(option.text)) == "measured";
  if (volumes.measured) return volumes;
  if (extension != ".toml" && extension != ".csv" && !sources.exists(option.text)) {
    volumes.of_all = {"volume", distribution_of(option, measure::volume()), option.text};
    return volumes;
  }
  if (extension == ".yml" || extension == ".yaml")
    option.refuse("is YAML", "Save the volumes as CSV or TOML");
  volumes.file = option.text;
  if (extension == ".toml") {
    add_volumes(volumes, parse_toml(sources.text(volumes.file, option.origin), volumes.file), "");
  } else {
    add_rows(volumes, sources);
  }
  if (volumes.by_name.empty())
    option.refuse("holds no volume", "Write lines like orders = \"24 / day\"");
  return volumes;
}

}  // namespace bqworth
