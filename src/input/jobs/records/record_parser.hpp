// Fills a record from a JSON object or from the cells of a CSV row.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "input/jobs/records/csv_layout.hpp"
#include "input/jobs/records/record.hpp"

namespace bqworth::records {

// It keeps its buffers from record to record, and serves one thread at a time.
class RecordParser : public Record {
 public:
  static std::unique_ptr<RecordParser> make(const Schema& schema);

  // `object` must be followed by `chunk_padding` readable bytes.
  virtual void load_json(std::string_view object, std::size_t line) = 0;
  // `row` has a field for each of the layout's columns.
  virtual void load_csv(std::span<const CsvField> row, const CsvLayout& layout,
                        std::size_t line) = 0;
};

bool is_utf8(std::string_view text);

}  // namespace bqworth::records
