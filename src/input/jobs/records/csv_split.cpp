#include "input/jobs/records/csv_split.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/text.hpp"
#include "core/vectorised.hpp"
#include "input/jobs/records/fault.hpp"

namespace bqworth::records {
namespace {

constexpr const char* quoting_fix =
    "Put the whole value in double quotes, and double each quote inside it";

}  // namespace

std::string_view CsvField::value(std::string& scratch) const {
  if (!quoted || written.find('"') == std::string_view::npos) return trimmed(written);
  scratch.resize(written.size());
  char* out = scratch.data();
  bool first_of_pair = false;
  for (const char letter : written) {
    first_of_pair = !first_of_pair && letter == '"';
    *out = letter;
    out += first_of_pair ? 0 : 1;
  }
  return trimmed({scratch.data(), out});
}

CsvSplitter::CsvSplitter(std::string_view text, CsvDialect dialect)
    : at_(text.data()), end_(text.data() + text.size()), dialect_(dialect), stops_(text, dialect) {}

void CsvSplitter::next_row(std::vector<CsvField>& fields) {
  fields.clear();
  const char* at = at_;
  for (bool more = true; more;) {
    while (at != end_ && *at == ' ') ++at;
    CsvField& field = fields.emplace_back();
    at = at != end_ && *at == '"' ? quoted_field(at + 1, field) : bare_field(at, field);
    if (at == end_) break;
    more = *at++ == dialect_.delimiter;
    if (!more) ++lines_;
  }
  at_ = at;
}

const char* CsvSplitter::quoted_field(const char* first, CsvField& field) {
  const char* close = stops_.next();
  for (; close != end_ && *close != '"'; close = stops_.next()) ++lines_;
  if (close == end_) {
    throw Fault("a quoted value never ends, so the file is cut off or a quote is missing",
                "Export the file again, or close the quote");
  }
  field.written = {first, close};
  field.quoted = true;
  const char* const end = stops_.next();
  const std::string_view after(close + 1, end);
  if (!after.empty() && after.find_first_not_of(" \t\r") != std::string_view::npos) {
    throw Fault(fmt::format("text follows the closing quote of {}", in_quotes(field.written)),
                quoting_fix);
  }
  return end;
}

inline const char* CsvSplitter::bare_field(const char* first, CsvField& field) {
  const char* end = stops_.next();
  if (end == end_ || *end != dialect_.delimiter) end = past_quotes(first, end);
  field.written = {first, end};
  return end;
}

// The end of the bare field at `first`, if quotes inside it may have misplaced its `stop`.
const char* CsvSplitter::past_quotes(const char* first, const char* stop) {
  if (std::string_view(first, stop).find('"') == std::string_view::npos) return stop;
  const std::array separators{dialect_.delimiter, dialect_.line_end};
  const char* const end = std::find_first_of(first, end_, separators.begin(), separators.end());
  if (count_of({first, end}, '"') % 2 == 1) {
    throw Fault(fmt::format("{} has a stray quote", in_quotes({first, end})), quoting_fix);
  }
  while (stop != end) stop = stops_.next();
  return end;
}

std::size_t whole_csv_rows(std::string_view text, char line_end) {
  bool inside_quotes = count_of(text, '"') % 2 == 1;
  std::size_t length = text.size();
  for (; length > 0 && (inside_quotes || text[length - 1] != line_end); --length) {
    if (text[length - 1] == '"') inside_quotes = !inside_quotes;
  }
  return length;
}

BQWORTH_VECTORISED std::size_t count_of(std::string_view text, char letter) {
  constexpr std::size_t block = 192;  // a multiple of the vector width whose count fits a byte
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
