#include "input/jobs/records/csv_split.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <cstring>

#include "core/text.hpp"
#include "input/jobs/records/fault.hpp"

namespace bqworth::records {
namespace {

constexpr const char* quoting_fix =
    "Put the whole value in double quotes, and double each quote inside it";

// The first `letter` in [first, last), or `last`.
const char* find(const char* first, const char* last, char letter) {
  if (first == last) return last;
  const void* found = std::memchr(first, letter, static_cast<std::size_t>(last - first));
  return found != nullptr ? static_cast<const char*>(found) : last;
}

std::string_view between(const char* first, const char* last) {
  return {first, static_cast<std::size_t>(last - first)};
}

}  // namespace

std::string_view CsvField::value(std::string& scratch) const {
  std::string_view text = written;
  if (has_doubled_quotes) {
    scratch.resize(written.size());
    char* out = scratch.data();
    for (std::size_t at = 0; at < text.size(); at += text[at] == '"' ? 2U : 1U) *out++ = text[at];
    text = between(scratch.data(), out);
  }
  return trimmed(text);
}

CsvSplitter::CsvSplitter(std::string_view text, CsvDialect dialect)
    : rest_(text),
      dialect_(dialect),
      next_quote_(find(text.data(), text.data() + text.size(), '"')),
      next_line_end_(find(text.data(), text.data() + text.size(), dialect.line_end)) {}

void CsvSplitter::next_row(std::vector<CsvField>& fields) {
  fields.clear();
  const char* const end = rest_.data() + rest_.size();
  const char* at = rest_.data();
  if (next_line_end_ < at) next_line_end_ = find(at, end, dialect_.line_end);
  for (bool more = true; more;) {
    while (at != end && *at == ' ') ++at;
    CsvField& field = fields.emplace_back();
    at = at != end && *at == '"' ? quoted_field(at + 1, field) : bare_field(at, field);
    if (at == end) break;
    more = *at++ == dialect_.delimiter;
    if (!more) ++lines_;
  }
  rest_ = between(at, end);
}

const char* CsvSplitter::quoted_field(const char* at, CsvField& field) {
  const char* const end = rest_.data() + rest_.size();
  const char* const first = at;
  for (;; at += 2) {
    at = find(at, end, '"');
    if (at == end) {
      throw Fault("a quoted value never ends, so the file is cut off or a quote is missing",
                  "Export the file again, or close the quote");
    }
    if (at + 1 == end || at[1] != '"') break;
    field.has_doubled_quotes = true;
  }
  field.written = between(first, at);
  if (next_line_end_ < at) lines_ += count_of(field.written, dialect_.line_end);
  for (++at; at != end && *at != dialect_.delimiter && *at != dialect_.line_end; ++at) {
    if (*at != ' ' && *at != '\t' && *at != '\r') {
      throw Fault(fmt::format("text follows the closing quote of {}", in_quotes(field.written)),
                  quoting_fix);
    }
  }
  return at;
}

const char* CsvSplitter::bare_field(const char* at, CsvField& field) {
  const char* const end = rest_.data() + rest_.size();
  const char* const first = at;
  if (next_line_end_ < at) next_line_end_ = find(at, end, dialect_.line_end);
  if (next_quote_ < at) next_quote_ = find(at, end, '"');
  at = find(at, next_line_end_, dialect_.delimiter);
  field.written = between(first, at);
  if (next_quote_ < at && count_of(field.written, '"') % 2 == 1) {
    throw Fault(fmt::format("{} has a stray quote", in_quotes(field.written)), quoting_fix);
  }
  return at;
}

std::size_t whole_csv_rows(std::string_view text, char line_end) {
  bool inside_quotes = count_of(text, '"') % 2 == 1;
  std::size_t length = text.size();
  for (; length > 0 && (inside_quotes || text[length - 1] != line_end); --length) {
    if (text[length - 1] == '"') inside_quotes = !inside_quotes;
  }
  return length;
}

std::size_t count_of(std::string_view text, char letter) {
  constexpr std::size_t block = 240;  // a multiple of the vector width whose count fits a byte
  std::size_t total = 0;
  for (std::size_t at = 0; at < text.size(); at += block) {
    std::uint8_t count = 0;
    for (const char seen : text.substr(at, block)) {
      count = static_cast<std::uint8_t>(count + (seen == letter ? 1 : 0));
    }
    total += count;
  }
  return total;
}

}  // namespace bqworth::records
