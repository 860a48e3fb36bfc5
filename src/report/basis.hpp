// What every report says of its input, its prices and its draws.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/input_account.hpp"
#include "pricing/price_account.hpp"
#include "report/report.hpp"
#include "stats/simulator.hpp"

namespace bqworth {

// `counted_as` is what the jobs that count are called: "measured run".
void add_input(Report& report, const InputAccount& input, std::size_t jobs,
               std::string_view counted_as);
void add_prices(Report& report, const std::vector<PriceAccount>& accounts, const PriceList& prices);
void add_sampling(Report& report, const Sampling& sampling);

// The scenario, or else `name`, and where it was priced: "on-demand, us".
std::string scenario_label(const PriceAccount& account, std::string_view name = "");
Finding unpriced_finding(const PriceAccount& account, const PriceList& prices);

}  // namespace bqworth
