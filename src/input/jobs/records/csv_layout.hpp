// Finds a CSV file's header, delimiter and decimal mark from its first lines.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "input/jobs/records/csv_split.hpp"
#include "input/jobs/records/record.hpp"

namespace bqworth::records {

struct CsvLayout {
  struct Column {
    std::size_t index;
    Slot slot;
  };

  CsvDialect dialect;
  DecimalMark decimal_mark = DecimalMark::unclear;
  std::optional<DateOrder> date_order;  // if the first rows have dates that need one
  std::vector<std::string> header;
  std::vector<Column> columns;  // those that the schema knows
  std::size_t width = 0;        // of a row; it differs from the header's by trailing delimiters
  std::size_t header_end = 0;   // bytes up to the first row
  std::string first_rows;       // those of the first chunk, which show what a row looks like
};

// The header is the early line that names most fields of `schema`; what is above it is a title.
// `head` is the start of the file, and `start` its origin.
CsvLayout find_csv_layout(std::string_view head, const Schema& schema, const Origin& start);

bool is_blank_row(const std::vector<CsvField>& fields);

}  // namespace bqworth::records
