#include "input/jobs/records/byte_source.hpp"

#include <fmt/core.h>
#include <isa-l/igzip_lib.h>
#include <unicode/ucnv.h>

#include <array>
#include <cerrno>
#include <istream>
#include <system_error>

#include "input/jobs/records/fault.hpp"

namespace bqworth::records {
namespace {

constexpr std::size_t block_size = std::size_t{1} << 16;

class Stream final : public ByteSource {
 public:
  Stream(std::unique_ptr<std::istream> in, std::atomic<std::uint64_t>* count)
      : in_(std::move(in)), count_(count) {
    if (in_->fail()) fail();
  }

 private:
  [[noreturn]] static void fail() {
    if (errno == ENOMEM) throw std::bad_alloc();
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

  std::unique_ptr<std::istream> in_;
  std::atomic<std::uint64_t>* count_;
};

constexpr std::string_view gzip_signature = "\x1f\x8b";

// Members follow one another, as when shards are joined with `cat`. Nothing else may.
class Gunzip final : public ByteSource {
 public:
  explicit Gunzip(std::unique_ptr<ByteSource> packed) : packed_(std::move(packed)) {
    isal_inflate_init(&state_);
  }

 private:
  static void check(bool holds, const char* otherwise) {
    if (holds) return;
    throw Fault(fmt::format("the gzip data is {}", otherwise), "Download or export the file again");
  }

  bool has_input() {
    if (state_.avail_in == 0) {
      state_.next_in = reinterpret_cast<std::uint8_t*>(block_.data());
      state_.avail_in = static_cast<std::uint32_t>(packed_->read(block_));
    }
    return state_.avail_in > 0;
  }

  // isal_inflate would read the header too, but forgets its fields between blocks of input.
  void read_header() {
    const std::string_view head(reinterpret_cast<char*>(state_.next_in), state_.avail_in);
    check(gzip_signature.starts_with(head.substr(0, 2)), "damaged");
    isal_inflate_reset(&state_);
    isal_gzip_header header{};
    isal_gzip_header_init(&header);
    int status = ISAL_END_INPUT;
    while (status == ISAL_END_INPUT) {
      check(has_input(), "cut off");
      status = isal_read_gzip_header(&state_, &header);
    }
    check(status == ISAL_DECOMP_OK, "damaged");
    state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
  }

  std::size_t fetch(std::span<char> space) override {
    state_.next_out = reinterpret_cast<std::uint8_t*>(space.data());
    state_.avail_out = static_cast<std::uint32_t>(space.size());
    while (state_.avail_out == space.size()) {
      if (!in_member_) {
        if (!has_input()) break;
        read_header();
      }
      const bool fed = has_input();
      check(isal_inflate(&state_) == ISAL_DECOMP_OK, "damaged");
      in_member_ = state_.block_state != ISAL_BLOCK_FINISH;
      check(fed || !in_member_ || state_.avail_out < space.size(), "cut off");
    }
    return space.size() - state_.avail_out;
  }

  std::unique_ptr<ByteSource> packed_;
  inflate_state state_{};
  bool in_member_ = false;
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

std::unique_ptr<ByteSource> as_utf8(std::unique_ptr<std::istream> stream,
                                    std::atomic<std::uint64_t>* bytes_read) {
  std::unique_ptr<ByteSource> source = std::make_unique<Stream>(std::move(stream), bytes_read);
  if (source->peek(2) == gzip_signature) source = std::make_unique<Gunzip>(std::move(source));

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
