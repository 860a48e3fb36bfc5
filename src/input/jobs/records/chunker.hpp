// Cuts a file into chunks of whole records, so that they can be parsed side by side.
#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/jobs/records/byte_source.hpp"
#include "input/jobs/records/csv_layout.hpp"
#include "input/jobs/records/json_split.hpp"

namespace bqworth::records {

// Readable bytes after a chunk's text, for a parser that looks ahead.
inline constexpr std::size_t chunk_padding = 64;

struct Chunk {
  const CsvLayout* csv = nullptr;  // null for JSON
  std::string_view rows;           // of CSV
  std::size_t first_line = 0;      // of `rows`
  std::vector<JsonSpan> objects;   // of JSON
  bool last = false;
  std::exception_ptr error;  // what ends the file after these records, if anything does

  std::unique_ptr<char[]> buffer;  // not a vector, which would touch every page of it
  std::size_t capacity = 0;
};

// Where the cuts fall depends on the file alone.
class Chunker {
 public:
  Chunker(std::unique_ptr<ByteSource> source, std::string name, const Schema& schema);

  // Reuses the chunk's buffer. Call it until a chunk is the last.
  void next(Chunk& chunk);
  // Null for JSON, and before the first chunk.
  const CsvLayout* csv() const { return csv_ ? &*csv_ : nullptr; }
  // Whether the text so far stops in the middle of a line.
  bool ends_mid_line() const { return ends_mid_line_; }

 private:
  void cut(Chunk& chunk);
  std::string_view refill(Chunk& chunk, std::size_t size);
  std::size_t recognise(std::string_view head);
  std::size_t take_records(std::string_view text, Chunk& chunk);
  Origin here() const { return {name_, json_ ? json_->line() : line_}; }

  std::unique_ptr<ByteSource> source_;
  std::string name_;
  const Schema& schema_;
  std::string carried_;  // read, and not yet in a chunk
  std::size_t line_ = 1;
  bool ends_mid_line_ = false;
  std::optional<CsvLayout> csv_;
  std::optional<JsonSplitter> json_;
};

}  // namespace bqworth::records
