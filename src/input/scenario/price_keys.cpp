#include "input/scenario/price_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "input/scenario/price_file.hpp"

namespace bqworth {
namespace {

void add_written_prices(std::vector<WrittenPrice>& prices, const Setting& table,
                        const std::string& location) {
  for (const Rate rate : {Rate::on_demand, Rate::enterprise}) {
    if (const Setting* price = table.find(info(rate).key))
      prices.push_back({rate, location, price});
  }
  const Setting* storage = table.find("storage");
  if (storage == nullptr) return;
  std::map<std::string, Rate> rates;
  std::vector<std::string> keys;
  for (const RateInfo& rate : all_rates) {
    if (rate.is_storage())
      rates.emplace(keys.emplace_back(rate.key.substr(rate.key.find('.') + 1)), rate.rate);
  }
  storage->allow_only(keys, "the table of storage prices");
  for (const Setting& price : storage->children)
    prices.push_back({rates.at(price.key), location, &price});
}

}  // namespace

bool is_price_key(std::string_view key) {
  return key == "price_per_tib" || key == "price_per_slot_hour" || key == "storage" ||
         key == "location";
}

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

void normalise_location_names(Setting& settings) {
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
    if (!price.applies_to(scenario.compute)) continue;
    const Rate rate = price.is_slot_price() ? scenario.compute : price.rate;
    Assumption<Money>& target = price.location.empty()
                                    ? scenario.own_prices[rate]
                                    : scenario.location_prices[{rate, price.location}];
    const std::string path = scenario.path_of(price.path());
    Setting table;
    const std::string& key = table.put(*price.value).key;
    quantities.read(target, table, path.substr(0, path.rfind('.')), key, measure::price());
  }
}

}  // namespace bqworth
