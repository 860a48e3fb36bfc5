#include "core/job_key.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace bqworth {
namespace {

constexpr std::string_view label_prefix = "label:";

// "orders" and "shop.orders" name "acme.shop.orders"; "ders" does not.
bool names_table(std::string_view name, std::string_view table) {
  if (!table.ends_with(name)) return false;
  table.remove_suffix(name.size());
  return table.empty() || table.ends_with('.');
}

}  // namespace

JobKey JobKey::parse(std::string_view text, const Origin& origin) {
  text = trimmed(text);
  const std::string word = lower_case(text);
  if (word == "table") return {Kind::table, {}};
  if (word == "file") return {Kind::file, {}};
  const bool label = word.starts_with(label_prefix);
  const std::string_view name = trimmed(text.substr(label ? label_prefix.size() : 0));
  if (name.empty()) {
    throw InputError(origin, fmt::format("the key {} has no name", in_quotes(text)),
                     "Use a column's name, label:NAME, table or file");
  }
  return {label ? Kind::label : Kind::column, std::string(name)};
}

std::string JobKey::text() const {
  if (kind == Kind::table) return "table";
  if (kind == Kind::file) return "file";
  return kind == Kind::label ? std::string(label_prefix) + name : name;
}

bool JobKey::is_private() const {
  const std::string word = lower_case(name);
  return kind == Kind::column && (word == "user_email" || word == "sql" || word == "query");
}

JobFilter JobFilter::parse(std::string_view text, const Origin& origin) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(origin, fmt::format("{} is not KEY=VALUE", in_quotes(text)),
                     "Write it like label:team=growth or table=shop.orders");
  }
  const bool excludes = text.substr(0, equals).ends_with('!');
  return {JobKey::parse(text.substr(0, excludes ? equals - 1 : equals), origin),
          std::string(trimmed(text.substr(equals + 1))), origin, excludes};
}

std::string JobFilter::text() const {
  return fmt::format("{}{}={}", key.text(), excludes ? "!" : "", value);
}

bool JobFilter::names(std::string_view cell) const {
  if (cell.empty() && value == no_value) return true;
  // BigQuery itself takes "US" and "us" for the same place.
  if (key.kind == JobKey::Kind::column && lower_case(key.name) == "location") {
    return lower_case(cell) == lower_case(value);
  }
  if (key.kind != JobKey::Kind::table) return cell == value;
  for (;;) {
    const std::size_t end = cell.find(table_separator);
    if (names_table(value, cell.substr(0, end))) return true;
    if (end == std::string_view::npos) return false;
    cell.remove_prefix(end + 1);
  }
}

bool passes(std::span<const JobFilter> filters, const JobKey& key, std::string_view cell) {
  bool chooses = false;
  bool chosen = false;
  for (const JobFilter& filter : filters) {
    if (filter.key != key) continue;
    if (filter.excludes && filter.names(cell)) return false;
    chooses = chooses || !filter.excludes;
    chosen = chosen || filter.names(cell);
  }
  return chosen || !chooses;
}

}  // namespace bqworth
