// Reads records and lists as Python, NumPy and DuckDB print them into a CSV cell.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bqworth::records {

// `[{'key': team, 'value': None}]` gives `[{"key":"team","value":null}]`. Every plain value becomes
// a string, as DuckDB writes the text 007 without quotes. Nothing if `text` is not whole.
std::optional<std::string> literal_as_json(std::string_view text);

}  // namespace bqworth::records
