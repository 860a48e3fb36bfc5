#include "input/jobs/records/number.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "core/number.hpp"
#include "core/text.hpp"
#include "input/jobs/records/fault.hpp"

namespace bqworth::records {
namespace {

constexpr auto nowhere = std::string_view::npos;

// The number that `text` is if `decimal` is its decimal mark.
std::optional<double> read_with(std::string_view text, char decimal) {
  const bool negative = text.starts_with('-');
  std::string digits(text.substr(negative || text.starts_with('+') ? 1 : 0));
  const char separator = decimal == '.' ? ',' : '.';
  for (const std::string_view gap : {" ", "'", "_", "\u00A0", "\u202F", "\u2009", "\u2019"}) {
    for (std::size_t at = 0; (at = digits.find(gap, at)) != nowhere;) {
      digits.replace(at, gap.size(), 1, separator);
    }
  }
  const std::string ends_of_whole{decimal, 'e', 'E'};
  const std::size_t whole = digits.find_first_of(ends_of_whole);
  if (digits.find(separator, whole) != nowhere) return std::nullopt;
  if (digits.find(separator) != nowhere && digits.find_first_of("eE") != nowhere)
    return std::nullopt;
  if (!well_grouped(digits.substr(0, whole), separator, DigitGroups::thousands_or_lakhs))
    return std::nullopt;
  std::erase(digits, separator);
  if (!all_digits(digits.substr(0, digits.find_first_of(ends_of_whole)))) return std::nullopt;
  std::replace(digits.begin(), digits.end(), decimal, '.');
  const std::optional<double> number = plain_number(digits);
  if (!number) return std::nullopt;
  return negative ? -*number : *number;
}

}  // namespace

bool is_null_word(std::string_view text) {
  constexpr std::array<std::string_view, 8> words{"null", "none", "nan",  "nat",
                                                  "na",   "n/a",  "<na>", "\\n"};
  return std::find(words.begin(), words.end(), lower_case(text)) != words.end();
}

std::optional<DecimalMark> mark_shown_by(std::string_view text) {
  if (text.find_first_of(".,") == nowhere) return std::nullopt;
  const bool point = read_with(text, '.').has_value();
  if (point == read_with(text, ',').has_value()) return std::nullopt;
  return point ? DecimalMark::point : DecimalMark::comma;
}

std::optional<double> parse_number(std::string_view text, DecimalMark mark, bool whole) {
  if (const auto integer = plain_number<std::int64_t>(text)) return static_cast<double>(*integer);
  if (mark == DecimalMark::point || mark == DecimalMark::likely_point) {
    if (const auto number = plain_number(text)) {
      return std::isfinite(*number) ? number : std::nullopt;
    }
  }
  const std::optional<double> by_point = read_with(text, '.');
  const std::optional<double> by_comma = read_with(text, ',');
  if (!by_point || !by_comma || *by_point == *by_comma) return by_point ? by_point : by_comma;
  if (mark == DecimalMark::comma) return by_comma;
  if (mark == DecimalMark::point || (mark == DecimalMark::likely_point && whole)) return by_point;
  throw Fault(fmt::format("{} could be {} or {}, and no other figure shows the decimal mark",
                          in_quotes(text), *by_point, *by_comma),
              "Save the file with commas between columns and no thousands separators");
}

bool lost_digits(std::string_view text) {
  const auto* const letter =
      std::find_if(text.begin(), text.end(), [](char c) { return c == 'E' || c == 'e'; });
  if (letter == text.end()) return false;
  std::string_view exponent(letter + 1, text.end());
  if (exponent.starts_with('+')) exponent.remove_prefix(1);
  const auto digits =
      std::count_if(text.begin(), letter, [](char c) { return c >= '0' && c <= '9'; });
  return plain_number<int>(exponent).value_or(0) >= digits;
}

}  // namespace bqworth::records
