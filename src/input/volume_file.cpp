#include "input/volume_file.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "core/text.hpp"
#include "input/exports/rows.hpp"
#include "input/text_file.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {
namespace {

void add_volume(Volumes& volumes, const std::string& name, const Setting& volume) {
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

void add_rows(Volumes& volumes) {
  read_export(
      {"", {"name", "volume"}, {"runs_per_month"}, {volumes.file}},
      [&](const ExportRow& row) -> StoreRow {
        if (!row.has("name") || row.has("volume") == row.has("runs_per_month")) {
          throw InputError(
              row.origin(), "a row needs a name, and either volume or runs_per_month",
              "Start the file with the header name,volume and write rows like orders,24 / day");
        }
        const std::string text = row.has("volume")
                                     ? row.text("volume")
                                     : fmt::format("{} / month", row.figure("runs_per_month"));
        return [&volumes, name = row.text("name"),
                volume = Setting{Setting::Kind::value, "volume", text, row.origin(), {}}] {
          add_volume(volumes, name, volume);
        };
      });
}

}  // namespace

Volumes read_volumes(const Setting& option) {
  const std::string extension = lower_case(std::filesystem::path(option.text).extension().string());
  Volumes volumes;
  std::error_code absent;
  if (extension != ".toml" && extension != ".csv" &&
      !std::filesystem::exists(option.text, absent)) {
    volumes.of_all = {"volume", distribution_of(option, measure::volume()), option.text};
    return volumes;
  }
  volumes.file = option.text;
  if (extension == ".toml") {
    add_volumes(volumes, parse_toml(read_text_file(volumes.file, option.origin), volumes.file), "");
  } else {
    add_rows(volumes);
  }
  if (volumes.by_name.empty())
    option.refuse("holds no volume", "Write lines like orders = \"24 / day\"");
  return volumes;
}

}  // namespace bqworth
