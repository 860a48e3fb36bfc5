#include "render/columns.hpp"

#include <fmt/format.h>
#include <unicode/unistr.h>

#include <algorithm>

namespace bqworth {
namespace {

bool is_ascii(char letter) { return static_cast<unsigned char>(letter) < 0x80; }

// The length of the C1 control, bidirectional override or non-character that `text` starts with.
std::size_t control_length(std::string_view text) {
  const auto between = [&](std::string_view first, std::string_view last) {
    const std::string_view head = text.substr(0, first.size());
    return head >= first && head <= last ? first.size() : 0;
  };
  return between("\xC2\x80", "\xC2\x9F") + between("\xE2\x80\xA8", "\xE2\x80\xAE") +
         between("\xE2\x81\xA6", "\xE2\x81\xA9") + between("\xEF\xBF\xBE", "\xEF\xBF\xBF");
}

// How many bytes of `text` fit into `width` columns. The first character always counts.
std::size_t bytes_that_fit(std::string_view text, std::size_t width) {
  std::size_t end = 0;
  for (std::size_t used = 0; end < text.size();) {
    std::size_t next = end + 1;
    while (next < text.size() && (text[next] & 0xC0) == 0x80) ++next;
    used += width_of(text.substr(end, next - end));
    if (used > width && end > 0) break;
    end = next;
  }
  return end;
}

}  // namespace

std::string valid_utf8(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return std::string(text);
  const icu::UnicodeString letters = icu::UnicodeString::fromUTF8(text);
  if (letters.isBogus() != 0) throw std::bad_alloc();
  std::string out;
  return letters.toUTF8String(out);
}

std::string printable(std::string_view text) {
  std::string valid;
  if (!std::ranges::all_of(text, is_ascii)) text = valid = valid_utf8(text);
  std::string out;
  out.reserve(text.size());
  while (!text.empty()) {
    const char letter = text.front();
    const bool control = is_ascii(letter) && (letter < ' ' || letter == '\x7F');
    const std::size_t skipped = is_ascii(letter) ? (control ? 1 : 0) : control_length(text);
    out += skipped > 0 ? ' ' : letter;
    text.remove_prefix(std::max<std::size_t>(skipped, 1));
  }
  return out;
}

// fmt pads by display width, so the padding that it adds gives the width away.
std::size_t width_of(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return text.size();
  const std::size_t field = 2 * text.size();
  return field - (fmt::formatted_size("{:<{}}", text, field) - text.size());
}

std::string clipped(std::string_view text, std::size_t width) {
  if (bytes_that_fit(text, width) == text.size()) return std::string(text);
  return std::string(text.substr(0, bytes_that_fit(text, width - 1))).append("…");
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  do {
    std::size_t end = bytes_that_fit(text, width);
    if (const std::size_t space = text.rfind(' ', end);
        end < text.size() && space != std::string_view::npos && space > 0) {
      end = space;
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
  } while (!text.empty());
  return lines;
}

}  // namespace bqworth
