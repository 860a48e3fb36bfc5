// Reads the built-in price list.
#pragma once

#include "pricing/price_list.hpp"

namespace bqworth {

PriceList builtin_price_list();

}  // namespace bqworth
