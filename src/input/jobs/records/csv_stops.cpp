// Quoted stretches are found by a prefix XOR over a bit for each byte, as simdjson finds strings.
#include "input/jobs/records/csv_stops.hpp"

#include <simde/x86/sse2.h>

#include <algorithm>
#include <bit>

namespace bqworth::records {
namespace {

using Bits = std::uint64_t;

// Bit i says whether byte i of the 64 is `letter`. SIMDe gives these steps on any processor.
Bits places_of(char letter, const char* text) {
  Bits bits = 0;
  for (int at = 0; at < 64; at += 16) {
    const simde__m128i equal = simde_mm_cmpeq_epi8(
        simde_mm_loadu_si128(text + at), simde_mm_set1_epi8(static_cast<std::int8_t>(letter)));
    bits |= static_cast<Bits>(simde_mm_movemask_epi8(equal)) << at;
  }
  return bits;
}

// Where the program must run on any x86-64, std::popcount is a call into a library.
Bits bit_count(Bits bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

Bits prefix_xor(Bits bits) {
  for (int span = 1; span < 64; span *= 2) bits ^= bits << span;
  return bits;
}

}  // namespace

void CsvStops::scan() {
  const std::size_t size = std::min(text_.size(), window);
  const char* text = text_.data();
  std::array<char, window + 1> padded;  // with the byte after the window
  if (text_.size() <= window) {
    padded.fill(0);
    text_.copy(padded.data(), size);
    text = padded.data();
  }
  std::uint16_t* out = stops_.data();
  const auto [delimiter, line_end] = dialect_;
  for (std::size_t start = 0; start < size; start += word) {
    const Bits quotes = places_of('"', text + start);
    const Bits line_ends = places_of(line_end, text + start);
    const Bits delimiters = places_of(delimiter, text + start);
    const Bits before_quotes = quotes >> 1 | Bits{text[start + word] == '"'} << 63;
    const Bits inside = prefix_xor(quotes) ^ inside_;
    inside_ = 0 - (inside >> 63);

    Bits stops = line_ends | (~inside & (delimiters | (quotes & ~before_quotes)));
    // Eight at a time, as a loop over each would end at a mispredicted branch.
    std::uint16_t* const end = out + bit_count(stops);
    do {
      for (int i = 0; i < 8; ++i) {
        const auto place = static_cast<std::size_t>(std::countr_zero(stops | Bits{1} << 63));
        *out++ = static_cast<std::uint16_t>(start + place);
        stops &= stops - 1;
      }
    } while (out < end);
    out = end;
  }
  if (size == 0) *out++ = 0;
  start_ = text_.data();
  text_.remove_prefix(size);
  count_ = static_cast<std::size_t>(out - stops_.data());
  next_ = 0;
}

}  // namespace bqworth::records
