#include "core/number.hpp"

namespace bqworth {

bool well_grouped(std::string_view whole, char separator, DigitGroups groups) {
  std::size_t at = whole.find(separator);
  if (at == std::string_view::npos) return true;
  if (at == 0 || at > 3 || whole.front() == '0') return false;
  for (bool last = false; !last;) {
    whole.remove_prefix(at + 1);
    at = whole.find(separator);
    last = at == std::string_view::npos;
    const std::string_view group = whole.substr(0, at);
    const bool lakhs = groups == DigitGroups::thousands_or_lakhs && group.size() == 2 && !last;
    if (!all_digits(group) || (group.size() != 3 && !lakhs)) return false;
  }
  return true;
}

bool all_digits(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace bqworth
