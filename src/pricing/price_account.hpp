// Which prices a result rests on and which were missing, scenario by scenario.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/note.hpp"
#include "pricing/rates.hpp"

namespace bqworth {

struct PriceAccount {
  Scenario scenario;
  PricesUsed used;

  bool unpriced() const { return !used.missing.empty(); }
  bool assumes_overhead() const { return used.overhead && scenario.overhead_assumed; }
  // The keys that would fill the gaps and change no other location's or edition's price.
  std::vector<std::string> keys_to_set(const PriceList& prices) const;

  // "no Enterprise slot price is known for europe-west6"
  std::string gap(const PriceList& prices) const { return gap({this, 1}, prices); }
  // Asks for each missing price by its key.
  Fix fix(const PriceList& prices) const { return fix({this, 1}, prices); }
  // The same, as one message for all of the accounts that are unpriced.
  static std::string gap(std::span<const PriceAccount> accounts, const PriceList& prices);
  static Fix fix(std::span<const PriceAccount> accounts, const PriceList& prices);
};

// Throws when a scenario that was asked for is unpriced, or when all are.
void require_prices(const std::vector<PriceAccount>& accounts, const PriceList& prices);

// What the prices assume: the overhead, the CREATE MODEL rate, and in one note the gaps.
Notes price_notes(const std::vector<PriceAccount>& accounts, const PriceList& prices);

}  // namespace bqworth
