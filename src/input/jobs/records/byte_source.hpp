// Turns a file or standard input into a stream of UTF-8, unpacking gzip on the way.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace bqworth::records {

// Every operation throws a Fault when the bytes cannot be had.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // Fills `space`, or as much of it as there are bytes left.
  std::size_t read(std::span<char> space);
  // The next `count` bytes, or all that are left, without using them up.
  std::string_view peek(std::size_t count);

 private:
  // Gives at least one byte, unless there are none left.
  virtual std::size_t fetch(std::span<char> space) = 0;

  std::string peeked_;
};

// `path` is "-" for `standard_input`. `bytes_read` counts bytes as they are on disk.
std::unique_ptr<ByteSource> open_text(const std::string& path, std::istream* standard_input,
                                      std::atomic<std::uint64_t>* bytes_read = nullptr);

}  // namespace bqworth::records
