// Turns text into a number. Every reader of files, options and replies does that here.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace bqworth {

// Takes a number such as "-12" or "1.5e3" off the start of `text`. Nothing, with `text` as it was,
// if there is none or if `Number` cannot hold it. A double may be "inf" or "nan".
template <class Number = double>
std::optional<Number> take_number(std::string_view& text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return number;
}

// The same for a text that is a number and nothing else.
template <class Number = double>
std::optional<Number> plain_number(std::string_view text) {
  const std::optional<Number> number = take_number<Number>(text);
  return text.empty() ? number : std::nullopt;
}

// 1,234,567 alone, or India's 12,34,567 too.
enum class DigitGroups : std::uint8_t { thousands, thousands_or_lakhs };

// Whether each separator in the whole part of a number, without its sign, stands between groups of
// digits. Those in "1,5" and "0,500" do not, so they must be decimal marks.
bool well_grouped(std::string_view whole, char separator, DigitGroups groups);

bool all_digits(std::string_view text);

}  // namespace bqworth
