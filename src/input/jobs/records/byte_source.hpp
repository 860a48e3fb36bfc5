// Turns a stream into UTF-8, unpacking gzip on the way.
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

// `bytes_read` counts bytes as `stream` gives them.
std::unique_ptr<ByteSource> as_utf8(std::unique_ptr<std::istream> stream,
                                    std::atomic<std::uint64_t>* bytes_read);

}  // namespace bqworth::records
