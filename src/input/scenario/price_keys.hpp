// Reads the prices that a scenario gives, for every location and for single ones.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/toml/quantities.hpp"
#include "pricing/scenario.hpp"

namespace bqworth {

// Whether a scenario's key is a price or a table of prices.
bool is_price_key(std::string_view key);

// One price as it is written in a scenario's settings.
struct WrittenPrice {
  std::string key;       // as in RateInfo: "storage.active_logical"
  std::string location;  // empty when it is for every location
  const Setting* value;

  std::string path() const { return location.empty() ? key : "location." + location + "." + key; }
  bool is_slot_price() const { return key == info(Rate::enterprise).key; }
  // Whether a scenario on this meter is ever charged it.
  bool applies_to(Rate compute) const;
};

// Refuses a key that is no price in a table of prices.
std::vector<WrittenPrice> written_prices(const Setting& settings);

// Renames the tables under `location` as `location_named` spells them, so that files and overrides
// meet in one table. Refuses a misspelt location, and one that is there twice.
void settle_location_names(Setting& settings);

// The scenario's name and edition must have been read.
void read_own_prices(Scenario& scenario, const Setting& settings, Quantities& quantities);

}  // namespace bqworth
