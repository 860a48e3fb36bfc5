#include "core/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace bqworth {
namespace {

constexpr std::size_t longest_quote = 80;

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string_view trimmed(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = lower_case(letter);
  return result;
}

std::string in_quotes(std::string_view text) {
  std::size_t cut = std::min(text.size(), longest_quote);
  while (cut > 0 && cut < text.size() && (text[cut] & 0xC0) == 0x80) --cut;  // inside a character
  std::string shown(text.substr(0, cut));
  std::ranges::replace(shown, '\0', ' ');  // it would end the message
  return fmt::format("\"{}{}\"", shown, cut < text.size() ? "..." : "");
}

std::string listed(const std::vector<std::string>& items, std::string_view last, std::size_t most) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  const std::size_t head = std::min(most, items.size() - 1);
  const std::size_t rest = items.size() - head;
  return fmt::format("{} {} {}", fmt::join(items.data(), items.data() + head, ", "), last,
                     rest == 1 ? items.back() : counted(rest, "more", "more"));
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", singular);
  return fmt::format("{} {}{}", fmt::group_digits(count), plural.empty() ? singular : plural,
                     plural.empty() ? "s" : "");
}

std::optional<std::string> nearest(std::string_view word,
                                   const std::vector<std::string>& candidates) {
  if (word.size() > longest_quote) return std::nullopt;
  const std::string wanted = lower_case(word);
  std::optional<std::string> best;
  std::size_t least = wanted.size() / 3 + 2;
  for (const std::string& candidate : candidates) {
    const std::string name = lower_case(candidate);
    std::size_t distance = edit_distance(wanted, name);
    const bool part = wanted.find(name) != std::string::npos || name.find(wanted) == 0;
    if (part && std::min(name.size(), wanted.size()) > 3) distance = std::min(distance, size_t{2});
    if (distance < least && distance < wanted.size()) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
  if (const auto best = nearest(word, candidates)) {
    return fmt::format("Did you mean {}?", in_quotes(*best));
  }
  return candidates.empty() ? "Remove it" : "Use " + listed(candidates, "or", 24);
}

}  // namespace bqworth
