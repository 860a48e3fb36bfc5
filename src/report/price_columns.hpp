// A price with its source and date, as every report shows it.
#pragma once

#include "pricing/price_account.hpp"
#include "report/columns.hpp"

namespace bqworth {

struct PriceRow : PriceInUse {
  const Scenario* scenario = nullptr;  // null for a row of the price list, which is in dollars
};

std::string source_of(const PriceInUse& price);
Columns<PriceRow> price_columns();

}  // namespace bqworth
