// Which prices a result rests on and which were missing, scenario by scenario.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/note.hpp"
#include "pricing/rates.hpp"

namespace bqworth {

// The price of one billing unit under a scenario, before the scenario's discount.
struct PriceInUse {
  enum class Kind : std::uint8_t { missing, listed, own, own_for_location };

  Rate rate = Rate::on_demand;
  std::string location;
  Kind kind = Kind::missing;
  Money price{unknown};
  std::string source = {};  // this and the date are those of a list price
  std::string date = {};

  bool is_own() const { return kind == Kind::own || kind == Kind::own_for_location; }
};

PriceInUse price_in_use(const Scenario& scenario, const PricesUsed::Key& key,
                        const PriceList& prices);

struct PriceAccount {
  Scenario scenario;
  PricesUsed used;

  bool unpriced() const { return !used.missing.empty(); }
  bool assumes_overhead() const { return used.overhead && scenario.overhead_assumed; }
  // The prices that were used, without those that were missing.
  std::vector<PriceInUse> prices_used(const PriceList& prices) const;
  // The keys that would fill the gaps and change no other location's or edition's price.
  std::vector<std::string> keys_to_set(const PriceList& prices) const;

  // A clause on what is missing: "no Enterprise slot price is known for europe-west6".
  std::string gap(const PriceList& prices) const { return gap({this, 1}, prices); }
  // Asks for each missing price by its key.
  Fix fix(const PriceList& prices) const { return fix({this, 1}, prices); }
  // The same, as one message for all of the accounts that are unpriced.
  static std::string gap(std::span<const PriceAccount> accounts, const PriceList& prices);
  static Fix fix(std::span<const PriceAccount> accounts, const PriceList& prices);
};

// Throws when a scenario that was asked for is unpriced, or when all are.
void require_prices(const std::vector<PriceAccount>& accounts, const PriceList& prices);

// Notes on what the prices assume, such as the overhead, and one note on all that are missing.
Notes price_notes(const std::vector<PriceAccount>& accounts, const PriceList& prices);

}  // namespace bqworth
