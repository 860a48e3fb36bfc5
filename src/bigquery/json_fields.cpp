#include "bigquery/json_fields.hpp"

#include <fmt/core.h>

#include "core/number.hpp"
#include "core/units.hpp"

namespace bqworth::bigquery {

bool nests_too_deeply(std::string_view text) {
  int levels = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size() && levels <= most_json_levels; ++at) {
    const char letter = text[at];
    if (letter == '"') in_string = !in_string;
    if (letter == '\\') ++at;
    if (in_string) continue;
    if (letter == '[' || letter == '{') ++levels;
    if ((letter == ']' || letter == '}') && levels > 0) --levels;
  }
  return levels > most_json_levels;
}

const Json& at_path(const Json& json, std::string_view path) {
  static const Json absent;
  const Json::json_pointer pointer(fmt::format("/{}", path));
  return json.contains(pointer) ? json.at(pointer) : absent;
}

std::string text_at(const Json& json, std::string_view path) {
  const Json& value = at_path(json, path);
  return value.is_string() ? value.get<std::string>() : "";
}

double number_at(const Json& json, std::string_view path) {
  const Json& value = at_path(json, path);
  double number = value.is_number() ? value.get<double>() : unknown;
  if (value.is_string()) number = plain_number(value.get<std::string>()).value_or(unknown);
  return number >= 0 && number < 0x1p63 ? number : unknown;
}

const Json::array_t& list_at(const Json& json, std::string_view path) {
  static const Json::array_t none;
  const auto* list = at_path(json, path).get_ptr<const Json::array_t*>();
  return list != nullptr ? *list : none;
}

std::string line_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace bqworth::bigquery
