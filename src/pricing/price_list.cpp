#include "pricing/price_list.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace bqworth {

std::string_view name_of(BillingUnit unit) {
  constexpr std::array<std::string_view, 5> names{"TiB", "slot-hour", "GiB-month", "hour", ""};
  return names.at(static_cast<std::size_t>(unit));
}

const ListPrice* PriceList::find(Rate rate, std::string_view location) const {
  const auto found = std::ranges::find_if(prices, [&](const ListPrice& price) {
    return price.rate == rate && price.location == location;
  });
  return found == prices.end() ? nullptr : &*found;
}

std::vector<std::string> PriceList::locations(Rate rate) const {
  std::vector<std::string> result;
  for (const ListPrice& price : prices) {
    if (price.rate == rate) result.push_back(price.location);
  }
  return result;
}

std::string location_named(std::string_view text) {
  constexpr std::string_view qualifier = "region-";
  const std::string name = lower_case(trimmed(text));
  return name.starts_with(qualifier) ? name.substr(qualifier.size()) : name;
}

}  // namespace bqworth
