#include "input/toml/nesting.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace bqworth {
namespace {

constexpr std::ptrdiff_t most_toml_levels = 32;

[[noreturn]] void refuse_nesting(const Origin& origin) {
  throw InputError(origin, fmt::format("this nests over {} levels deep", most_toml_levels),
                   "Use fewer dots and brackets, and put a name that holds dots in quotes");
}

// The place after the string that opens at `at`. One of three quotes may end in up to five.
std::size_t past_toml_string(std::string_view text, std::size_t at) {
  const char mark = text[at];
  const std::string triple(3, mark);
  const std::string_view quote = text.substr(at, text.substr(at).starts_with(triple) ? 3 : 1);
  for (at += quote.size(); at < text.size(); at += mark == '"' && text[at] == '\\' ? 2U : 1U) {
    if (quote.size() == 1 && (text[at] == mark || text[at] == '\n')) return at + 1;
    if (text.substr(at).starts_with(quote)) return text.find_first_not_of(mark, at);
  }
  return text.size();
}

}  // namespace

void require_shallow_toml(std::string_view text, const std::string& source) {
  std::ptrdiff_t brackets = 0;
  std::ptrdiff_t dots = 0;  // in this key; a number has only one
  for (std::size_t at = 0, next = 0; at < text.size(); at = next) {
    const char letter = text[at];
    next = at + 1;
    if (letter == '#') next = text.find('\n', at);
    if (letter == '"' || letter == '\'') next = past_toml_string(text, at);
    if (letter == '[' || letter == '{') ++brackets;
    if ((letter == ']' || letter == '}') && brackets > 0) --brackets;
    if (letter == '.') ++dots;
    if (letter == '=' || letter == ',' || letter == '\n') dots = 0;
    if (brackets > most_toml_levels || dots >= most_toml_levels) {
      const auto line = std::ranges::count(text.substr(0, at), '\n') + 1;
      refuse_nesting({source, static_cast<std::size_t>(line)});
    }
  }
}

void require_shallow_key(std::string_view key, const Origin& origin) {
  if (std::ranges::count(key, '.') >= most_toml_levels) refuse_nesting(origin);
}

}  // namespace bqworth
