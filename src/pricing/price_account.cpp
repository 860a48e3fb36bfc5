#include "pricing/price_account.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "core/text.hpp"

namespace bqworth {
namespace {

bool lacks_exchange_rate(const PricesUsed::Key& key, const PriceList& prices) {
  return prices.find(key.first, key.second) != nullptr;
}

std::string key_to_set(const Scenario& scenario, const PricesUsed::Key& missing,
                       const PriceList& prices) {
  if (lacks_exchange_rate(missing, prices)) return "exchange_rate";
  const std::string key = location_key(missing.first, missing.second);
  const bool named = missing.first == scenario.compute && !scenario.setter.scenario.empty();
  return named ? fmt::format("scenario.{}.{}", scenario.setter.scenario, key) : key;
}

std::string misspelling_fix(const std::string& location, const PriceList& prices) {
  return fmt::format("Check the location's name ({} is one)",
                     nearest(location, prices.locations()).value_or("europe-west3"));
}

std::vector<std::string> names_of(const std::vector<PriceAccount>& accounts) {
  std::vector<std::string> names;
  names.reserve(accounts.size());
  for (const PriceAccount& account : accounts) names.push_back(account.scenario.name);
  return names;
}

// A price for a location that is neither listed nor used may have been meant for another.
void note_stray_locations(Notes& notes, const PriceAccount& account, const PriceList& prices) {
  for (const auto& [key, price] : account.scenario.location_prices) {
    const std::string& location = key.second;
    const auto is_there = [&](const PricesUsed::Key& each) { return each.second == location; };
    if (std::ranges::any_of(account.used.own, is_there) ||
        std::ranges::any_of(account.used.missing, is_there) ||
        std::ranges::count(prices.prices, location, &ListPrice::location) > 0) {
      continue;
    }
    add_once(notes, Note{"unused-key",
                         fmt::format("location.{} has no effect: nothing was priced there, and the "
                                     "price list has no such location.",
                                     location)});
  }
}

}  // namespace

PriceInUse price_in_use(const Scenario& scenario, const PricesUsed::Key& key,
                        const PriceList& prices) {
  using Kind = PriceInUse::Kind;
  const auto& [rate, location] = key;
  if (const Assumption<Money>* own = scenario.own_price(rate, location)) {
    const bool local = scenario.location_prices.contains(key);
    return {rate, location, local ? Kind::own_for_location : Kind::own, own->mean()};
  }
  const ListPrice* listed = prices.find(rate, location);
  if (listed == nullptr) return {rate, location};
  const Money price = Money(listed->usd) * scenario.exchange_rate.mean().count();
  return {rate, location, Kind::listed, price, listed->source, listed->date};
}

std::vector<PriceInUse> PriceAccount::prices_used(const PriceList& prices) const {
  std::set<PricesUsed::Key> keys = used.listed;
  keys.insert(used.own.begin(), used.own.end());
  std::vector<PriceInUse> result;
  result.reserve(keys.size());
  for (const PricesUsed::Key& key : keys) result.push_back(price_in_use(scenario, key, prices));
  return result;
}

std::vector<std::string> PriceAccount::keys_to_set(const PriceList& prices) const {
  std::vector<std::string> keys;
  for (const auto& key : used.missing) add_once(keys, key_to_set(scenario, key, prices));
  return keys;
}

std::string PriceAccount::gap(std::span<const PriceAccount> accounts, const PriceList& prices) {
  std::map<Rate, std::set<std::string>> missing;
  std::vector<std::string> gaps;
  for (const PriceAccount& account : accounts) {
    for (const auto& key : account.used.missing) {
      if (lacks_exchange_rate(key, prices)) {
        add_once(gaps, "list prices are in USD, and there is no exchange rate to " +
                           account.scenario.currency.code);
      } else {
        missing[key.first].insert(key.second);
      }
    }
  }
  // Rates that are missing in the same locations share a clause.
  std::map<std::vector<std::string>, std::vector<std::string>> rates_by_locations;
  for (const auto& [rate, locations] : missing) {
    rates_by_locations[{locations.begin(), locations.end()}].emplace_back(info(rate).title);
  }
  for (const auto& [locations, rates] : rates_by_locations) {
    gaps.push_back(
        fmt::format("no {} price is known for {}", listed(rates, "or"), listed(locations, "or")));
  }
  return fmt::to_string(fmt::join(gaps, "; "));
}

Fix PriceAccount::fix(std::span<const PriceAccount> accounts, const PriceList& prices) {
  constexpr std::size_t most_keys = 12;
  std::vector<Fix::Argument> keys;
  for (const PriceAccount& account : accounts) {
    const Scenario& scenario = account.scenario;
    for (const auto& key : account.used.missing) {
      if (!prices.could_be_location(key.second)) return misspelling_fix(key.second, prices);
      const bool exchange = lacks_exchange_rate(key, prices);
      if (!exchange && !scenario.setter.in_use)
        add_once(keys, Fix::Argument{Parameter::scenario, scenario.setter.scenario});
      add_once(keys, Fix::Argument{Parameter::set, key_to_set(scenario, key, prices) +
                                                       (exchange ? "=RATE" : "=PRICE")});
    }
  }
  if (keys.size() <= most_keys) return {"Give yours", keys};
  return {fmt::format("Give all {} of yours, starting", keys.size()),
          {keys.begin(), keys.begin() + most_keys}};
}

void require_prices(const std::vector<PriceAccount>& accounts, const PriceList& prices) {
  const bool none_left = std::ranges::all_of(accounts, &PriceAccount::unpriced);
  std::vector<PriceAccount> needed;
  std::ranges::copy_if(accounts, std::back_inserter(needed), [&](const PriceAccount& account) {
    return account.unpriced() && (account.scenario.asked_for || none_left);
  });
  if (needed.empty()) return;
  std::vector<std::string> names = names_of(needed);
  for (std::string& name : names) name = in_quotes(name);
  throw InputError(needed.front().scenario.origin,
                   fmt::format("scenario{} {} cannot be priced: {}", names.size() > 1 ? "s" : "",
                               listed(names), PriceAccount::gap(needed, prices)),
                   PriceAccount::fix(needed, prices));
}

Notes price_notes(const std::vector<PriceAccount>& accounts, const PriceList& prices) {
  Notes notes;
  std::vector<PriceAccount> unpriced;
  for (const PriceAccount& account : accounts) {
    const Scenario& scenario = account.scenario;
    for (const Note& note : scenario.notes) add_once(notes, note);
    note_stray_locations(notes, account, prices);
    if (account.unpriced()) {
      unpriced.push_back(account);
      continue;
    }
    if (account.assumes_overhead()) {
      add_once(notes,
               Note{"assumed-overhead",
                    fmt::format("Assumed: slots charged are {} times slots used, as on a busy "
                                "reservation. A sparse one can be ten times that.",
                                scenario.overhead.typed),
                    Note::Kind::remark,
                    {"Give your own overhead, or measure it", {{Parameter::set, "history=JOBS"}}}});
    }
    if (account.used.model_rate) {
      add_once(notes, Note{"create-model-rate",
                           "CREATE MODEL is priced at 50 times the query rate, the rate for "
                           "built-in model types. Jobs do not record the type."});
    }
  }
  if (unpriced.empty()) return notes;
  notes.push_back(
      {"unpriced",
       fmt::format("{} {} unpriced: {}.", listed(names_of(unpriced)),
                   unpriced.size() > 1 ? "are" : "is", PriceAccount::gap(unpriced, prices)),
       Note::Kind::remark, PriceAccount::fix(unpriced, prices)});
  return notes;
}

}  // namespace bqworth
