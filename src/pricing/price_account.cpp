#include "pricing/price_account.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace bqworth {
namespace {

bool lacks_exchange_rate(const PricesUsed::Key& key, const PriceList& prices) {
  return prices.find(key.first, key.second) != nullptr;
}

}  // namespace

std::vector<std::string> PriceAccount::keys_to_set(const PriceList& prices) const {
  std::vector<std::string> keys;
  for (const auto& key : used.missing) {
    add_once(keys, lacks_exchange_rate(key, prices) ? "exchange_rate" : info(key.first).key);
  }
  return keys;
}

std::string PriceAccount::gap(const PriceList& prices) const {
  std::vector<std::string> rates;
  std::vector<std::string> locations;
  for (const auto& key : used.missing) {
    if (lacks_exchange_rate(key, prices)) continue;
    add_once(rates, info(key.first).title);
    add_once(locations, key.second);
  }
  if (rates.empty()) {
    return fmt::format("list prices are in USD, and it has no exchange rate to {}",
                       scenario.currency.code);
  }
  return fmt::format("no {} price is known for {}", listed(rates, "or"), listed(locations, "or"));
}

std::string PriceAccount::fix(const PriceList& prices) const {
  std::string options;
  for (const std::string& key : keys_to_set(prices)) {
    options += fmt::format(" --set {}={}", key, key == "exchange_rate" ? "RATE" : "PRICE");
  }
  const std::string& location = used.missing.begin()->second;
  if (prices.find(Rate::on_demand, location) == nullptr) {
    if (const auto likely = nearest(location, prices.locations(Rate::on_demand))) {
      return fmt::format("Check the region's name ({} is one), or give your price with{}", *likely,
                         options);
    }
  }
  return fmt::format(
      "Give yours with{}, or fill in the file from `bqworth init scenario "
      "--region {}`",
      options, location);
}

void require_prices(const std::vector<PriceAccount>& accounts, const PriceList& prices) {
  const bool none_left = std::ranges::all_of(accounts, &PriceAccount::unpriced);
  for (const PriceAccount& account : accounts) {
    if (!account.unpriced() || !(account.scenario.asked_for || none_left)) continue;
    throw InputError(account.scenario.origin,
                     fmt::format("scenario {} cannot be priced: {}",
                                 in_quotes(account.scenario.name), account.gap(prices)),
                     account.fix(prices));
  }
}

Notes price_notes(const std::vector<PriceAccount>& accounts, const PriceList& prices) {
  Notes notes;
  for (const PriceAccount& account : accounts) {
    const Scenario& scenario = account.scenario;
    for (const Note& note : scenario.notes) add_once(notes, note);
    if (account.unpriced()) {
      notes.push_back({"unpriced", fmt::format("{} is unpriced: {}. {}.", scenario.name,
                                               account.gap(prices), account.fix(prices))});
      continue;
    }
    if (account.assumes_overhead()) {
      add_once(
          notes,
          Note{"assumed-overhead",
               fmt::format("Assumed: slots charged are {} times slots used, as on a busy "
                           "reservation. A sparse one can be ten times that. Measure yours with "
                           "--set history=JOBS, or give it with --set overhead=N.",
                           scenario.overhead.typed)});
    }
    if (account.used.model_rate) {
      add_once(notes, Note{"create-model-rate",
                           "CREATE MODEL is priced at 50 times the query rate, the rate for "
                           "built-in model types. Jobs do not record the type."});
    }
  }
  return notes;
}

}  // namespace bqworth
