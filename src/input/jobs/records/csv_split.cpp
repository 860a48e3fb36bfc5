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

bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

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
  return !text.empty() && (is_blank(text.front()) || is_blank(text.back())) ? trimmed(text) : text;
}

CsvSplitter::CsvSplitter(std::string_view text, CsvDialect dialect)
    : rest_(text), dialect_(dialect) {
  for (const char letter : {dialect.delimiter, dialect.line_end, '"'}) {
    special_[static_cast<unsigned char>(letter)] = true;
  }
}

void CsvSplitter::next_row(std::vector<CsvField>& fields) {
  fields.clear();
  const char* const end = rest_.data() + rest_.size();
  const char* at = rest_.data();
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
    at = static_cast<const char*>(std::memchr(at, '"', static_cast<std::size_t>(end - at)));
    if (at == nullptr) {
      throw Fault("a quoted value never ends, so the file is cut off or a quote is missing",
                  "Export the file again, or close the quote");
    }
    if (at + 1 == end || at[1] != '"') break;
    field.has_doubled_quotes = true;
  }
  field.written = between(first, at);
  lines_ += count_of(field.written, dialect_.line_end);
  for (++at; at != end && *at != dialect_.delimiter && *at != dialect_.line_end; ++at) {
    if (!is_blank(*at)) {
      throw Fault(fmt::format("text follows the closing quote of {}", in_quotes(field.written)),
                  quoting_fix);
    }
  }
  return at;
}

const char* CsvSplitter::bare_field(const char* at, CsvField& field) const {
  const char* const end = rest_.data() + rest_.size();
  const char* const first = at;
  bool unpaired = false;
  for (;; ++at, unpaired = !unpaired) {
    while (at != end && !special_[static_cast<unsigned char>(*at)]) ++at;
    if (at == end || *at != '"') break;
  }
  field.written = between(first, at);
  if (unpaired) {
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
