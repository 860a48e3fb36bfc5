// Reads numbers as programs, spreadsheets and people write them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/number.hpp"
#include "input/jobs/records/record.hpp"

namespace bqworth::records {

// Whether `text` is a program's way to write "no value", such as NULL or NaN.
bool is_null_word(std::string_view text);

// Whether the cell holds anything but such a word. The first tests spare most cells the last.
inline bool holds_value(const Cell& cell) {
  if (cell.kind != Cell::Kind::text) return cell.has_value();
  if (cell.text.size() > 4) return true;
  const char first = cell.text.front();
  const bool may_be_null = first == 'n' || first == 'N' || first == '<' || first == '\\';
  return !may_be_null || !is_null_word(cell.text);
}

// The decimal mark that `text` proves, as "0,5" and "1.234.567" prove the comma.
std::optional<DecimalMark> mark_shown_by(std::string_view text);

// The value of up to 16 digits and nothing else, which is what nearly every cell holds; or -1.
inline std::int64_t digits_value(std::string_view text) {
  const auto number = text.size() <= 16 ? plain_number<std::uint64_t>(text) : std::nullopt;
  return number ? static_cast<std::int64_t>(*number) : -1;
}

// A finite number, or nothing. `whole` says that the column counts bytes or milliseconds, where
// three decimals are not to be expected. Throws a Fault when `text` has two readings.
std::optional<double> parse_number(std::string_view text, DecimalMark mark, bool whole);

// Whether `text` has an exponent that stands for digits which are gone, as in 1.09951E+12.
bool lost_digits(std::string_view text);

}  // namespace bqworth::records
