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
  Rate rate;             // Enterprise's stands for the slots of whichever edition the scenario has
  std::string location;  // empty when it is for every location
  const Setting* value;

  std::string path() const {
    return location.empty() ? std::string(info(rate).key) : location_key(rate, location);
  }
  bool is_slot_price() const { return info(rate).unit == BillingUnit::slot_hour; }
  // Whether a scenario that pays for its queries at `compute` is ever charged this price.
  bool applies_to(Rate compute) const {
    return info(rate).is_storage() || info(rate).unit == info(compute).unit;
  }
};

// Refuses a key that is no price in a table of prices.
std::vector<WrittenPrice> written_prices(const Setting& settings);

// Renames the tables under `location` as `location_named` spells them, so that files and overrides
// meet in one table. Refuses a misspelt location, and one that is there twice.
void normalise_location_names(Setting& settings);

// The scenario's name and edition must have been read.
void read_own_prices(Scenario& scenario, const Setting& settings, Quantities& quantities);

}  // namespace bqworth
