#include "engine/scenarios.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "engine/request_parts.hpp"

namespace bqworth {

ScenariosResult answer(const ScenariosRequest& request, Sources& sources) {
  const PricingContext pricing =
      load_pricing(request.scenarios.with_defaults(builtin_scenario_names()), sources);
  ScenariosResult result{{}, pricing.prices, {}};
  std::vector<PriceAccount> accounts = pricing.accounts();
  for (auto& [scenario, used] : accounts) {
    ScenariosResult::WayOfPaying way{scenario, scenario.region};
    if (way.region.empty()) way.region = default_location;
    std::vector<PricesUsed::Key> keys{{scenario.compute, way.region}};
    for (const RateInfo& rate : all_rates) {
      if (rate.is_storage()) keys.emplace_back(rate.rate, way.region);
    }
    for (const auto& [key, price] : scenario.location_prices) add_once(keys, key);
    for (const PricesUsed::Key& key : keys) {
      way.prices.push_back(price_in_use(scenario, key, pricing.prices));
      if (!known(way.prices.back().price)) used.missing.insert(key);
    }
    result.ways.push_back(std::move(way));
    append(result.notes, scenario.notes);
  }
  if (std::ranges::any_of(accounts, &PriceAccount::unpriced)) {
    result.notes.push_back(
        {"unpriced",
         fmt::format("Prices are missing: {}.", PriceAccount::gap(accounts, pricing.prices)),
         Note::Kind::remark, PriceAccount::fix(accounts, pricing.prices)});
  }
  return result;
}

}  // namespace bqworth
