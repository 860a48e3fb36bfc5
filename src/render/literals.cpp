#include "render/literals.hpp"

#include <fmt/compile.h>

#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <cstdint>
#include <utility>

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
  std::string out = printable(text);
  for (const auto& [letter, entity] : {std::pair<const char*, const char*>("&", "&amp;"),
                                       {"<", "&lt;"},
                                       {">", "&gt;"},
                                       {"\"", "&quot;"}})
    boost::replace_all(out, letter, entity);
  return out;
}

}  // namespace bqworth
