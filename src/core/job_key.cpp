#include "core/job_key.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"

namespace bqworth {
namespace {

constexpr std::string_view label_prefix = "label:";

// Other values may hold commas, so they are kept apart by a sign that nobody types.
std::string_view separator_of(const JobKey& key) {
  return key.holds_tables() ? std::string_view(&table_separator, 1) : " \u2016 ";
}

bool fits_pattern(std::string_view pattern, std::string_view text) {
  std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == text;
  if (!text.starts_with(pattern.substr(0, star))) return false;
  for (text.remove_prefix(star);;) {
    pattern.remove_prefix(star + 1);
    star = pattern.find('*');
    if (star == std::string_view::npos) return text.ends_with(pattern);
    const std::size_t found = text.find(pattern.substr(0, star));
    if (found == std::string_view::npos) return false;
    text.remove_prefix(found + star);
  }
}

// The digits of "714133dc", "714133dc (shop.orders)" or the pattern "714*". Else empty.
std::string hash_digits(const JobFilter& filter) {
  const std::string value = lower_case(filter.value);
  const std::size_t digits = std::min(value.find_first_not_of(hex_digits), value.size());
  const std::string_view rest = std::string_view(value).substr(digits);
  const bool is_hash =
      filter.is_pattern ? rest == "*"
                        : digits >= short_hash_digits && (rest.empty() || rest.starts_with(" ("));
  return is_hash ? value.substr(0, digits) : "";
}

// Whether one of a job's values is one that the filter asks for.
bool is_wanted(const JobFilter& filter, std::string_view wanted, std::string_view value) {
  const auto fits = [&](std::string_view asked, std::string_view text) {
    return filter.is_pattern ? fits_pattern(asked, text) : asked == text;
  };
  const JobKey& key = filter.key;
  if (fits(wanted, value)) return true;
  if (key.holds_tables()) {
    // "orders" and "shop.orders" name "acme.shop.orders"; "ders" does not.
    const std::size_t dot = value.find('.');
    return dot != std::string_view::npos && is_wanted(filter, wanted, value.substr(dot + 1));
  }
  if (key.kind == JobKey::Kind::query || key == query_hash_key()) {
    const std::string digits = hash_digits(filter);
    return !digits.empty() && value.starts_with(digits);
  }
  // BigQuery itself takes "US" and "us" for the same place.
  return key.kind == JobKey::Kind::column && lower_case(key.name) == "location" &&
         fits(lower_case(wanted), lower_case(value));
}

}  // namespace

JobKey JobKey::parse(std::string_view text, const Origin& origin) {
  text = trimmed(text);
  const std::string word = lower_case(text);
  if (word == "table") return {Kind::table, {}};
  if (word == "joins" || word == "reads") return {Kind::table, word};
  if (word == "writes") return {Kind::writes, word};
  if (word == "file") return {Kind::file, {}};
  const bool label = word.starts_with(label_prefix);
  const std::string_view name = trimmed(text.substr(label ? label_prefix.size() : 0));
  if (name.empty()) {
    throw InputError(origin, fmt::format("the key {} has no name", in_quotes(text)),
                     "Use a column's name, label:NAME, table, writes or file");
  }
  return {label ? Kind::label : Kind::column, std::string(name)};
}

std::string JobKey::text() const {
  if (kind == Kind::table && name.empty()) return "table";
  if (kind == Kind::file) return "file";
  return kind == Kind::label ? std::string(label_prefix) + name : name;
}

bool JobKey::is_private() const {
  const std::string word = lower_case(name);
  return kind != Kind::label &&
         (word == "user_email" || word == "sql" || word == "query" || word == "query_hash");
}

std::vector<std::string_view> JobKey::values_in(std::string_view cell) const {
  const std::string_view separator = separator_of(*this);
  std::vector<std::string_view> values;
  while (!cell.empty()) {
    const std::string_view value = cell.substr(0, cell.find(separator));
    if (!trimmed(value).empty()) values.push_back(trimmed(value));
    cell.remove_prefix(std::min(value.size() + separator.size(), cell.size()));
  }
  return values;
}

std::string JobKey::cell_of(std::vector<std::string_view> values) const {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return fmt::to_string(fmt::join(values, separator_of(*this)));
}

JobFilter JobFilter::parse(std::string_view text, const Origin& origin) {
  const std::size_t sign = text.find_first_of("=~");
  if (sign == std::string_view::npos) {
    throw InputError(origin, fmt::format("{} is not KEY=VALUE", in_quotes(text)),
                     "Write it like label:team=growth or table~shop.order*");
  }
  const bool excludes = text.substr(0, sign).ends_with('!');
  JobFilter filter{JobKey::parse(text.substr(0, excludes ? sign - 1 : sign), origin),
                   std::string(trimmed(text.substr(sign + 1))), origin, excludes,
                   text[sign] == '~'};
  const bool may_be_sql = filter.is_pattern || !is_one_word(filter.value);
  if (lower_case(filter.key.text()) == "query" && (!may_be_sql || !hash_digits(filter).empty()))
    filter.key = {JobKey::Kind::query, "query"};
  return filter;
}

std::string JobFilter::text() const {
  return key.text().append(excludes ? "!" : "").append(is_pattern ? "~" : "=").append(value);
}

std::string JobFilter::condition() const { return key.text() + (is_pattern ? '~' : '=') + value; }

bool JobFilter::names(std::string_view cell) const {
  if (cell.empty()) return value.empty() || value == no_value;
  const std::vector<std::string_view> values = key.values_in(cell);
  const std::vector<std::string_view> asked = key.values_in(value);
  return !asked.empty() && std::ranges::all_of(asked, [&](std::string_view wanted) {
    return std::ranges::any_of(values, [&](auto own) { return is_wanted(*this, wanted, own); });
  });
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
