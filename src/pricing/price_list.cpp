#include "pricing/price_list.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace bqworth {
namespace {

// Google names a region by an area, a point of the compass and a small number: "europe-west6".
bool is_region_in_area_of(std::string_view name, std::string_view listed) {
  constexpr int highest_number = 20;
  const std::string_view area = listed.substr(0, listed.find('-') + 1);
  if (area.empty() || !name.starts_with(area)) return false;
  name.remove_prefix(area.size());
  for (const std::string_view point : {"north", "northeast", "east", "southeast", "south",
                                       "southwest", "west", "northwest", "central"}) {
    if (!name.starts_with(point)) continue;
    for (int number = 1; number <= highest_number; ++number) {
      if (name.substr(point.size()) == std::to_string(number)) return true;
    }
  }
  return false;
}

}  // namespace

std::string location_key(Rate rate, std::string_view location) {
  return fmt::format("location.{}.{}", location, info(rate).key);
}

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

std::vector<std::string> PriceList::locations() const {
  std::vector<std::string> result;
  for (const ListPrice& price : prices) add_once(result, price.location);
  return result;
}

bool PriceList::could_be_location(std::string_view name) const {
  constexpr std::size_t most_slips = 3;
  const std::vector<std::string> listed = locations();
  if (std::ranges::any_of(listed, [&](const std::string& each) {
        return name == each || is_region_in_area_of(name, each);
      })) {
    return true;
  }
  const bool well_formed =
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos &&
      name.find('-') != std::string_view::npos && name.back() >= '0' && name.back() <= '9';
  return well_formed && std::ranges::none_of(listed, [&](const std::string& each) {
           return edit_distance(name, each) <= most_slips;
         });
}

std::string location_named(std::string_view text) {
  constexpr std::string_view qualifier = "region-";
  const std::string name = lower_case(trimmed(text));
  return name.starts_with(qualifier) ? name.substr(qualifier.size()) : name;
}

}  // namespace bqworth
