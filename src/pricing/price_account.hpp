// Which prices a result rests on and which were missing, scenario by scenario.
#pragma once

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
  // The scenario keys that would fill the gaps.
  std::vector<std::string> keys_to_set(const PriceList& prices) const;
  // "no Enterprise slot price is known for europe-west3"
  std::string gap(const PriceList& prices) const;
  // "Give yours with --set ..."
  std::string fix(const PriceList& prices) const;
};

// Throws when a scenario that was asked for is unpriced, or when all are.
void require_prices(const std::vector<PriceAccount>& accounts, const PriceList& prices);

// What the prices assume: the overhead, the CREATE MODEL rate, and the gaps.
Notes price_notes(const std::vector<PriceAccount>& accounts, const PriceList& prices);

}  // namespace bqworth
