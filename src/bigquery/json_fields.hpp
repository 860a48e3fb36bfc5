// Reads JSON in which any field may be absent, and a number may be written as a string.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace bqworth::bigquery {

using Json = nlohmann::ordered_json;

// Copying or writing a value recurses, so text that nests without end must not be parsed.
inline constexpr int most_json_levels = 200;
bool nests_too_deeply(std::string_view text);

// Null if there is nothing at `path`, which has slashes between its keys.
const Json& at_path(const Json& json, std::string_view path);
// Empty unless there is a string.
std::string text_at(const Json& json, std::string_view path);
// Unknown unless there is a number of zero or more.
double number_at(const Json& json, std::string_view path);
// Without items unless there is a list.
const Json::array_t& list_at(const Json& json, std::string_view path);

// On one line. Bytes that are not UTF-8 are replaced.
std::string line_of(const Json& json);

}  // namespace bqworth::bigquery
