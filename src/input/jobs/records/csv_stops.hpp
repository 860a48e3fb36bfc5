// Finds the bytes of CSV text at which a splitter must stop, 64 at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace bqworth::records {

struct CsvDialect {
  char delimiter = ',';
  char line_end = '\n';  // also for CR LF; '\r' only where a file has no line feeds
};

// A stop is any line end, a delimiter outside quotes, or a closing quote that no quote follows.
class CsvStops {
 public:
  CsvStops(std::string_view text, CsvDialect dialect) : text_(text), dialect_(dialect) {}

  // After the last stop, the end of the text.
  const char* next() {
    while (next_ == count_) scan();
    return start_ + stops_[next_++];
  }

 private:
  static constexpr std::size_t word = 64;
  static constexpr std::size_t window = 16 * word;

  void scan();

  std::string_view text_;  // that is yet to be scanned
  CsvDialect dialect_;
  std::uint64_t inside_ = 0;     // all ones while a quote is open
  const char* start_ = nullptr;  // of the window that was scanned last
  std::array<std::uint16_t, window + 8> stops_{};
  std::size_t count_ = 0;
  std::size_t next_ = 0;
};

}  // namespace bqworth::records
