#include "analysis/decide/input_names.hpp"

#include "analysis/decide/evidence.hpp"

namespace bqworth {
namespace {

std::string price_name(const RateInfo& rate) {
  return rate.unit == BillingUnit::gib_month ? std::string(rate.title) + " price"
                                             : "the price of a " + std::string(name_of(rate.unit));
}

}  // namespace

void add_input_names(InputNames& names, const Evidence& evidence) {
  names[evidence.volume.path] = "the volume";
  for (const Sample& sample : evidence.samples) {
    for (const std::string& stream : sample.streams()) names[stream] = "the " + stream;
  }
}

void add_input_names(InputNames& names, const Scenario& scenario) {
  names[scenario.overhead.path] = "slot overhead";
  names[scenario.discount.path] = "discount";
  names[scenario.exchange_rate.path] = "exchange rate";
  for (const RateInfo& rate : all_rates) names[scenario.path_of(rate.key)] = price_name(rate);
  for (const auto& [place, price] : scenario.location_prices)
    names[price.path] = price_name(info(place.first)) + " in " + place.second;
  names.erase("");  // the path of a figure that the scenario does not give
}

}  // namespace bqworth
