// Small operations on names and words, for parsing and for messages.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bqworth {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
inline char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}  // ASCII letters only

inline bool is_one_word(std::string_view text) {
  return text.find_first_of(" \t\r\n") == std::string_view::npos;
}

// Appends `item` unless the list has it already.
template <class Item>
void add_once(std::vector<Item>& items, const auto& item) {
  if (std::find(items.begin(), items.end(), item) == items.end()) items.emplace_back(item);
}

// A user's value inside a message: in double quotes, and cut when it is long.
std::string in_quotes(std::string_view text);

// "a, b and c", or with another last word. Past `most` items it ends in "and N more".
std::string listed(const std::vector<std::string>& items, std::string_view last = "and",
                   std::size_t most = 12);

// "1 job", "3,707 jobs". The plural is `singular` and an s unless it is given.
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

// The fewest letters to add, remove or replace to make one text of the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

// The candidate that `word` is most likely a misspelling of.
std::optional<std::string> nearest(std::string_view word,
                                   const std::vector<std::string>& candidates);

// The fix for a name that is not among `candidates`: `Did you mean "x"?`, or "Use a, b or c".
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace bqworth
