// Finds the objects in JSON Lines, in arrays, and in documents that follow one another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace bqworth::records {

inline constexpr std::size_t deepest_nesting = 1024;

struct JsonSpan {
  std::string_view text;
  std::size_t line;
};

// It checks only what lies between the objects; they themselves are for a JSON parser.
class JsonSplitter {
 public:
  explicit JsonSplitter(std::size_t first_line) : line_(first_line) {}

  // Appends the whole objects at the start of `text`, and returns the bytes that it is done with.
  // The next call must start with the others. `last` says that no text follows.
  // Throws a Fault that belongs to `line()`; the objects before it have been appended.
  std::size_t split(std::string_view text, bool last, std::vector<JsonSpan>& objects);
  std::size_t line() const { return line_; }

 private:
  enum class Place : std::uint8_t { outside, array_start, after_item, after_comma };

  void pass_punctuation(std::string_view text);

  Place place_ = Place::outside;
  std::size_t line_;
};

}  // namespace bqworth::records
