#include "input/scenario/price_keys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "input/scenario/price_file.hpp"

namespace bqworth {
namespace {

constexpr std::string_view storage_key_prefix = "storage.";

void add_written_prices(std::vector<WrittenPrice>& prices, const Setting& table,
                        const std::string& location) {
  for (const char* key : {"price_per_tib", "price_per_slot_hour"}) {
    if (const Setting* price = table.find(key)) prices.push_back({key, location, price});
  }
  const Setting* storage = table.find("storage");
  if (storage == nullptr) return;
  std::vector<std::string> keys;
  for (const RateInfo& rate : all_rates) {
    if (rate.key.starts_with(storage_key_prefix))
      keys.emplace_back(rate.key.substr(storage_key_prefix.size()));
  }
  storage->allow_only(keys, "the table of storage prices");
  for (const Setting& price : storage->children) {
    prices.push_back({std::string(storage_key_prefix) + price.key, location, &price});
  }
}

// The rate that a scenario on this meter is charged under the key; null if there is none.
const RateInfo* rate_with_key(std::string_view key, Rate compute) {
  const auto found = std::ranges::find_if(all_rates, [&](const RateInfo& rate) {
    return rate.key == key && (rate.rate == compute || rate.unit == BillingUnit::gib_month);
  });
  return found != all_rates.end() ? &*found : nullptr;
}

}  // namespace

bool is_price_key(std::string_view key) {
  return key == "price_per_tib" || key == "price_per_slot_hour" || key == "storage" ||
         key == "location";
}

bool WrittenPrice::applies_to(Rate compute) const { return rate_with_key(key, compute) != nullptr; }

std::vector<WrittenPrice> written_prices(const Setting& settings) {
  std::vector<WrittenPrice> prices;
  add_written_prices(prices, settings, "");
  const Setting* locations = settings.find("location");
  if (locations == nullptr) return prices;
  for (const Setting& table : locations->children) {
    table.allow_only({"price_per_tib", "price_per_slot_hour", "storage"}, "a location");
    add_written_prices(prices, table, table.key);
  }
  return prices;
}

void settle_location_names(Setting& settings) {
  const auto locations = std::ranges::find(settings.children, "location", &Setting::key);
  if (locations == settings.children.end()) return;
  if (locations->kind != Setting::Kind::table) {
    locations->refuse("is not a table of prices by location",
                      "Write location.eu.price_per_tib, or choose where work runs with region");
  }
  const PriceList prices = builtin_price_list();
  std::vector<std::string> seen;
  for (Setting& table : locations->children) {
    const std::string name = location_named(table.key);
    if (is_price_key(name)) {
      table.refuse("names no location", "Write the location first, as in location.eu." + name);
    }
    if (!prices.could_be_location(name)) {
      throw InputError(table.origin, fmt::format("there is no location {}", in_quotes(table.key)),
                       suggestion(name, prices.locations()));
    }
    if (std::ranges::count(seen, name) > 0) {
      throw InputError(table.origin, fmt::format("the location {} is spelt in two ways", name),
                       "Give its prices in one table");
    }
    seen.push_back(table.key = name);
  }
}

void read_own_prices(Scenario& scenario, const Setting& settings, Quantities& quantities) {
  for (const WrittenPrice& price : written_prices(settings)) {
    const RateInfo* rate = rate_with_key(price.key, scenario.compute);
    if (rate == nullptr) continue;
    Assumption<Money>& target = price.location.empty()
                                    ? scenario.own_prices[rate->rate]
                                    : scenario.location_prices[{rate->rate, price.location}];
    const std::string path = scenario.path_of(price.path());
    Setting table;
    const std::string& key = table.put(*price.value).key;
    quantities.read(target, table, path.substr(0, path.rfind('.')), key, measure::price());
  }
}

}  // namespace bqworth
