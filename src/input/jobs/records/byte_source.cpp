#include "input/jobs/records/byte_source.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <new>
#include <system_error>

#include "input/jobs/records/fault.hpp"

namespace bqworth::records {
namespace {

constexpr std::size_t block_size = std::size_t{1} << 16;

class Stream final : public ByteSource {
 public:
  Stream(const std::string& path, std::istream* standard_input, std::atomic<std::uint64_t>* count)
      : in_(path == "-" ? standard_input : &file_), count_(count) {
    if (in_ == nullptr) throw Fault("standard input cannot be used here", "Name a file");
    if (in_ == &file_) file_.open(path, std::ios::binary);
    if (in_->fail()) fail();
  }

 private:
  [[noreturn]] static void fail() {
    throw Fault("the file cannot be read: " + std::generic_category().message(errno),
                "Check its path and permissions");
  }

  std::size_t fetch(std::span<char> space) override {
    in_->read(space.data(), static_cast<std::streamsize>(space.size()));
    if (in_->bad()) fail();
    const auto count = static_cast<std::size_t>(in_->gcount());
    if (count_ != nullptr) *count_ += count;
    return count;
  }

  std::ifstream file_;
  std::istream* in_;
  std::atomic<std::uint64_t>* count_;
};

// zlib's own gzread cannot take a stream, and ignores whatever follows the last member.
class Gunzip final : public ByteSource {
 public:
  explicit Gunzip(std::unique_ptr<ByteSource> packed) : packed_(std::move(packed)) {
    constexpr int gzip_only = 16;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_only) != Z_OK) throw std::bad_alloc();
  }
  ~Gunzip() override { inflateEnd(&stream_); }

 private:
  std::size_t fetch(std::span<char> space) override {
    stream_.next_out = reinterpret_cast<Bytef*>(space.data());
    stream_.avail_out = static_cast<uInt>(space.size());
    while (stream_.avail_out == space.size()) {
      if (stream_.avail_in == 0) {
        stream_.next_in = reinterpret_cast<Bytef*>(block_.data());
        stream_.avail_in = static_cast<uInt>(packed_->read(block_));
      }
      if (stream_.avail_in == 0 && stream_.total_in == 0) break;  // between members
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status == Z_STREAM_END) {
        inflateReset(&stream_);
      } else if (status != Z_OK) {
        throw Fault(status == Z_BUF_ERROR ? "the gzip data is cut off" : "the gzip data is damaged",
                    "Download or export the file again");
      }
    }
    return space.size() - stream_.avail_out;
  }

  std::unique_ptr<ByteSource> packed_;
  z_stream stream_{};
  std::array<char, block_size> block_{};
};

class Transcode final : public ByteSource {
 public:
  Transcode(std::unique_ptr<ByteSource> encoded, const char* encoding)
      : encoded_(std::move(encoded)), encoding_(encoding) {
    UErrorCode status = U_ZERO_ERROR;
    from_.adoptInstead(ucnv_open(encoding, &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
    ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
    check(status);
  }

 private:
  void check(UErrorCode status) const {
    if (U_SUCCESS(status) != 0 || status == U_BUFFER_OVERFLOW_ERROR) return;
    throw Fault(fmt::format("the {} text is damaged or cut off", encoding_),
                "Save the file again, as UTF-8");
  }

  std::size_t fetch(std::span<char> space) override {
    char* out = space.data();
    for (bool ended = false; out == space.data() && !ended;) {
      if (next_ == end_) {
        next_ = block_.data();
        end_ = next_ + encoded_->read(block_);
        ended = next_ == end_;
      }
      UErrorCode status = U_ZERO_ERROR;
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &out, space.data() + space.size(), &next_,
                     end_, pivot_.data(), &pivot_next_, &pivot_end_, pivot_.data() + pivot_.size(),
                     0, static_cast<UBool>(ended), &status);
      check(status);
    }
    return static_cast<std::size_t>(out - space.data());
  }

  std::unique_ptr<ByteSource> encoded_;
  const char* encoding_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<char, block_size> block_{};
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_next_ = pivot_.data();
  UChar* pivot_end_ = pivot_.data();
};

}  // namespace

std::size_t ByteSource::read(std::span<char> space) {
  std::size_t filled = peeked_.copy(space.data(), space.size());
  peeked_.erase(0, filled);
  while (filled < space.size()) {
    const std::size_t count = fetch(space.subspan(filled));
    if (count == 0) break;
    filled += count;
  }
  return filled;
}

std::string_view ByteSource::peek(std::size_t count) {
  std::string head(count, '\0');
  head.resize(read(head));
  peeked_.insert(0, head);
  return std::string_view(peeked_).substr(0, count);
}

std::unique_ptr<ByteSource> open_text(const std::string& path, std::istream* standard_input,
                                      std::atomic<std::uint64_t>* bytes_read) {
  std::unique_ptr<ByteSource> source = std::make_unique<Stream>(path, standard_input, bytes_read);
  if (source->peek(2) == "\x1f\x8b") source = std::make_unique<Gunzip>(std::move(source));

  std::array<char, 5> mark{};  // the longest byte-order mark that ICU knows
  const std::string_view head = source->peek(mark.size());
  std::int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  const char* encoding = ucnv_detectUnicodeSignature(
      head.data(), static_cast<std::int32_t>(head.size()), &length, &status);
  if (encoding == nullptr) return source;
  source->read(std::span(mark).first(static_cast<std::size_t>(length)));
  return std::make_unique<Transcode>(std::move(source), encoding);
}

}  // namespace bqworth::records
