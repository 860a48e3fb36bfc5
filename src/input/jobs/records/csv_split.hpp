// Splits RFC 4180 text into rows and fields.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "input/jobs/records/csv_stops.hpp"

namespace bqworth::records {

struct CsvField {
  std::string_view written;  // without its outer quotes, if it has them
  bool quoted = false;

  // If so, `written` is the value as it stands.
  bool is_plain() const {
    const auto blank = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };
    return !quoted && (written.empty() || !(blank(written.front()) || blank(written.back())));
  }
  // Trimmed. The result may point into `scratch`.
  std::string_view value(std::string& scratch) const;
};

// Beyond RFC 4180 it allows spaces around a quoted field, and pairs of quotes inside a bare one.
// So a line end closes a row exactly when an even number of quotes has gone before.
class CsvSplitter {
 public:
  CsvSplitter(std::string_view text, CsvDialect dialect);

  bool done() const { return at_ == end_; }
  std::string_view rest() const { return {at_, end_}; }
  // Line ends passed so far.
  std::size_t lines() const { return lines_; }
  // Replaces `fields` by those of the next row. Throws a Fault at a misplaced quote.
  void next_row(std::vector<CsvField>& fields);

 private:
  const char* quoted_field(const char* first, CsvField& field);
  const char* bare_field(const char* first, CsvField& field);
  const char* past_quotes(const char* first, const char* stop);

  const char* at_;
  const char* end_;
  CsvDialect dialect_;
  CsvStops stops_;
  std::size_t lines_ = 0;
};

// The length of the whole rows at the start of `text`, line end included.
std::size_t whole_csv_rows(std::string_view text, char line_end);

// As std::count, in a form that compilers turn into byte-wide vector code.
std::size_t count_of(std::string_view text, char letter);

}  // namespace bqworth::records
