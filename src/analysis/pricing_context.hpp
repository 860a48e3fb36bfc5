// The prices and scenarios that an analysis runs under.
#pragma once

#include <vector>

#include "core/note.hpp"
#include "pricing/price_account.hpp"

namespace bqworth {

struct PricingContext {
  PriceList prices;
  std::vector<Scenario> scenarios;

  // An empty account for each scenario.
  std::vector<PriceAccount> accounts() const;
};

// Ends an analysis of single queries. It throws if a needed price is missing. Its notes say what
// the prices assume, and which settings were not applied as they concern the whole account.
Notes settle_query_prices(const std::vector<PriceAccount>& accounts, const PriceList& prices);

}  // namespace bqworth
