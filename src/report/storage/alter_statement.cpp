// Writes ALTER SCHEMA for a dataset, whatever its name holds.
#include <fmt/format.h>

#include "report/storage/storage_report.hpp"

namespace bqworth {
namespace {

// GoogleSQL's quoted identifiers take the escapes of its strings.
std::string quoted_identifier(std::string_view name) {
  std::string text = "`";
  for (const char letter : name) {
    const auto code = static_cast<unsigned char>(letter);
    const bool unsafe = letter == '`' || letter == '\\' || code <= ' ' || code == 0x7F;
    text += unsafe ? fmt::format("\\x{:02x}", code) : std::string(1, letter);
  }
  return text + "`";
}

}  // namespace

std::string alter_statement(const DatasetCosts& dataset, std::optional<Period> window) {
  if (!dataset.change_pays()) return "";
  std::vector<std::string> options;
  if (dataset.should_switch()) {
    const bool physical = dataset.cheaper() == StorageBilling::physical;
    options.push_back(
        fmt::format("storage_billing_model = '{}'", physical ? "PHYSICAL" : "LOGICAL"));
  }
  if (window && dataset.should_set_window())
    options.push_back(fmt::format("max_time_travel_hours = {:.0f}", window->in(unit::hour)));
  const DatasetId& id = dataset.id;
  return fmt::format("ALTER SCHEMA {}{} SET OPTIONS ({});",
                     id.project.empty() ? "" : quoted_identifier(id.project) + ".",
                     quoted_identifier(id.name), fmt::join(options, ", "));
}

}  // namespace bqworth
