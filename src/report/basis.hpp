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

// The scenario and where it was priced: "on-demand, us".
std::string scenario_label(const PriceAccount& account);
Finding unpriced_finding(const PriceAccount& account, const PriceList& prices);

std::set<PricesUsed::Key> priced_with(const PricesUsed& used);

// A price that the scenario gives or takes from the list, before its discount.
struct PriceInUse {
  Money price{unknown};
  std::string source;
  std::string date;
  bool local = false;  // the user gave it for just this location
};
PriceInUse price_in_use(const Scenario& scenario, Rate rate, std::string_view location,
                        const PriceList& prices);
Data data_of(const PriceInUse& price, Rate rate, std::string_view location);

}  // namespace bqworth
