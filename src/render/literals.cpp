#include "render/literals.hpp"

#include <fmt/compile.h>

#include <cmath>
#include <cstdint>
#include <iterator>

#include "render/columns.hpp"

namespace bqworth {

void append_exact(std::string& out, double number) {
  if (number == std::trunc(number) && std::abs(number) < 9e18) {
    out += fmt::format_int(static_cast<std::int64_t>(number)).str();
  } else {
    out += fmt::format(FMT_COMPILE("{}"), number);
  }
}

std::string xml_text(std::string_view text) {
  std::string out;
  for (const char letter : printable(text)) {
    switch (letter) {
      case '<':
        out += "&lt;";
        break;
      case '>':
        out += "&gt;";
        break;
      case '&':
        out += "&amp;";
        break;
      case '"':
        out += "&quot;";
        break;
      default:
        out += letter;
    }
  }
  return out;
}

}  // namespace bqworth
