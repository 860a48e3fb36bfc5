#include "render/markdown_text.hpp"

#include "core/text.hpp"
#include "render/columns.hpp"

namespace bqworth {
namespace {

// The colon of "https://" or ":smile:", or the dot of "www.".
bool opens_link_or_emoji(std::string_view line, std::size_t at) {
  if (line[at] == '.') return at >= 3 && lower_case(line.substr(at - 3, 3)) == "www";
  if (line[at] != ':') return false;
  const std::size_t end = line.find_first_of(": ", at + 1);
  return line.substr(at).starts_with("://") || (end != std::string_view::npos && line[end] == ':');
}

}  // namespace

std::string markdown_text(std::string_view text) {
  constexpr std::string_view markup = "\\`*_[]|$~#!";
  const std::string line = printable(text);
  std::string out;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char letter = line[i];
    const bool before_word = i + 1 < line.size() && line[i + 1] != ' ';
    if (letter == '<' || letter == '>' || letter == '&') {
      out += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : "&amp;";
    } else if (before_word && (letter == '@' || letter == '#' || opens_link_or_emoji(line, i))) {
      out.append(letter == '#' ? "\\" : "").append(1, letter).append("<!---->");
    } else {
      const bool starts_list = i == 0 && (letter == '-' || letter == '+') && !before_word;
      if (starts_list || markup.find(letter) != std::string_view::npos) out += '\\';
      out += letter;
    }
  }
  return out;
}

}  // namespace bqworth
