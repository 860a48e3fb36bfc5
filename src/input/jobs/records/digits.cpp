// Reads eight digits at a time, as the bytes of one word.
#include <bit>
#include <cstring>

#include "input/jobs/records/number.hpp"

namespace bqworth::records {
namespace {

static_assert(std::endian::native == std::endian::little);
using Letters = std::uint64_t;
constexpr Letters each_byte = 0x0101010101010101;
constexpr Letters eight_zeros = '0' * each_byte;

template <class Piece>
Letters letters_at(const char* place) {
  Piece piece = 0;
  std::memcpy(&piece, place, sizeof piece);
  return piece;
}

// The first `count` letters, from 1 to 8, of a text that has at least 1, with zeros before them.
Letters leading_letters(std::string_view text, std::size_t count) {
  const auto joined = [&]<class Piece>(Piece) {
    const std::size_t last = count - sizeof(Piece);
    return letters_at<Piece>(text.data()) | letters_at<Piece>(text.data() + last) << 8 * last;
  };
  const Letters letters = text.size() >= 8 ? letters_at<Letters>(text.data())
                          : count >= 4     ? joined(std::uint32_t{})
                          : count >= 2     ? joined(std::uint16_t{})
                                           : joined(std::uint8_t{});
  return (letters ^ eight_zeros) << (64 - 8 * count) ^ eight_zeros;
}

bool are_digits(Letters letters) {
  return (((letters + 0x46 * each_byte) | (letters - eight_zeros)) & 0x80 * each_byte) == 0;
}

// Neighbours are joined into pairs, then into fours, and then into one.
std::uint64_t value_of_eight(Letters letters) {
  const Letters digits = letters - eight_zeros;
  const Letters pairs = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
  const Letters fours = (pairs * 100 + (pairs >> 16)) & 0x0000FFFF0000FFFF;
  return (fours * 10'000 + (fours >> 32)) & 0xFFFFFFFF;
}

}  // namespace

std::int64_t digits_value(std::string_view text) {
  if (text.empty() || text.size() > 16) return -1;
  const bool two_words = text.size() > 8;
  const Letters high = two_words ? leading_letters(text, text.size() - 8) : eight_zeros;
  const Letters low = two_words ? letters_at<Letters>(text.data() + text.size() - 8)
                                : leading_letters(text, text.size());
  if (!are_digits(high) || !are_digits(low)) return -1;
  return static_cast<std::int64_t>(value_of_eight(high) * 100'000'000 + value_of_eight(low));
}

}  // namespace bqworth::records
