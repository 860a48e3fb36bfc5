#include "input/jobs/records/json_split.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "input/jobs/records/csv_split.hpp"
#include "input/jobs/records/fault.hpp"

namespace bqworth::records {
namespace {

constexpr auto none = std::string_view::npos;
constexpr std::string_view byte_order_mark = "\uFEFF";  // where files were joined
constexpr const char* export_again = "Download or export the file again";

// A string cannot hold a line break, and inside a value "}" is never followed by "{". So a line
// between such braces ends a document, whatever else it holds.
std::size_t whole_line(std::string_view text) {
  const std::size_t end = text.find('\n');
  if (end == none || end + 1 == text.size() || text[end + 1] != '{') return 0;
  const std::size_t length = text[end - 1] == '\r' ? end - 1 : end;
  return text[length - 1] == '}' ? length : 0;
}

// The place of the quote that closes the string which opens at `at`.
std::size_t string_end(std::string_view text, std::size_t at) {
  while ((at = text.find('"', at + 1)) != none) {
    std::size_t slashes = 0;
    while (text[at - 1 - slashes] == '\\') ++slashes;
    if (slashes % 2 == 0) break;
  }
  return at;
}

// The length of the object that starts `text`, or 0 if it does not end there.
std::size_t whole_object(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') {
      at = string_end(text, at);
      if (at == none) break;
    } else if (letter == '{' || letter == '[') {
      if (++depth > deepest_nesting) {
        throw Fault(fmt::format("the record is nested over {} deep", deepest_nesting),
                    "Check that it is whole, and an export from BigQuery");
      }
    } else if ((letter == '}' || letter == ']') && --depth == 0) {
      return at + 1;
    }
  }
  return 0;
}

}  // namespace

void JsonSplitter::pass_punctuation(std::string_view text) {
  const char letter = text.front();
  if (letter == '\n') {
    ++line_;
  } else if (letter == '[' && place_ == Place::outside) {
    place_ = Place::array_start;
  } else if (letter == ',' && place_ == Place::after_item) {
    place_ = Place::after_comma;
  } else if (letter == ']' && (place_ == Place::array_start || place_ == Place::after_item)) {
    place_ = Place::outside;
  } else if (letter != ' ' && letter != '\t' && letter != '\r') {
    throw Fault(fmt::format("{} stands where {} should",
                            in_quotes(text.substr(0, text.find_first_of("\r\n"))),
                            place_ == Place::after_item ? "a comma or ]" : "a JSON object"),
                "Correct it, or export the file again");
  }
}

std::size_t JsonSplitter::split(std::string_view text, bool last, std::vector<JsonSpan>& objects) {
  std::string_view rest = text;
  bool by_lines = true;  // until it fails, so that one long line is not searched again and again
  while (!rest.empty()) {
    if (rest.front() != '{' || place_ == Place::after_item) {
      if (!last && rest.size() < byte_order_mark.size()) break;
      const bool mark = rest.starts_with(byte_order_mark);
      if (!mark) pass_punctuation(rest);
      rest.remove_prefix(mark ? byte_order_mark.size() : 1);
      by_lines = by_lines || (!rest.empty() && rest.data()[-1] == '\n');
      continue;
    }
    std::size_t length = by_lines && place_ == Place::outside ? whole_line(rest) : 0;
    by_lines = length > 0;
    if (!by_lines) length = whole_object(rest);
    if (length == 0 && last) throw Fault("the record that starts here is cut off", export_again);
    if (length == 0) break;
    objects.push_back({rest.substr(0, length), line_});
    if (!by_lines) line_ += count_of(rest.substr(0, length), '\n');
    if (place_ != Place::outside) place_ = Place::after_item;
    rest.remove_prefix(length);
  }
  if (last && place_ != Place::outside) {
    throw Fault("the file is cut off: its array has no closing ]", export_again);
  }
  return text.size() - rest.size();
}

}  // namespace bqworth::records
