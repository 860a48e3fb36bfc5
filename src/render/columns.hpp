// Fits text into the columns of a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace bqworth {

inline constexpr std::size_t page_width = 100;

// The text with the replacement character in place of bytes that are not UTF-8.
std::string valid_utf8(std::string_view text);

// One line of UTF-8 in which nothing can move the cursor or reorder the text around it.
std::string printable(std::string_view text);

std::size_t width_of(std::string_view text);

// A text that is wider than `width` is cut, and ends in an ellipsis.
std::string clipped(std::string_view text, std::size_t width);

// Breaks at spaces, and inside a word only when it is wider than a line. At least one line.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

}  // namespace bqworth
