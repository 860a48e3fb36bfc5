// Shows each query by the first digits of its hash and its owner: "714133dc (shop.orders)".
#pragma once

#include "core/input_account.hpp"
#include "report/report.hpp"

namespace bqworth {

// Rewrites all that people read in a finished report. Its data and sheets keep the whole hashes.
void shorten_hashes(Report& report, const InputAccount& input);

}  // namespace bqworth
