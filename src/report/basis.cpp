#include "report/basis.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/text.hpp"
#include "report/figures.hpp"

namespace bqworth {
namespace {

constexpr std::size_t most_prices_named = 8;

void add_adjustments(Report& report, const PriceAccount& account) {
  const Scenario& scenario = account.scenario;
  std::vector<std::string> parts;
  if (scenario.discount.mean() != Ratio(0)) {
    parts.push_back(fmt::format("takes {} off every price", scenario.discount.typed));
  }
  if (scenario.currency != Currency() && !account.used.listed.empty()) {
    parts.push_back(fmt::format("converts list prices at {} {} to the dollar",
                                scenario.exchange_rate.typed, scenario.currency.code));
  }
  if (account.used.overhead && !scenario.overhead_assumed) {
    parts.push_back(fmt::format("charges {} times the slots used", scenario.overhead.typed));
  }
  if (parts.empty()) return;
  report.basis.push_back(fmt::format("{} {}.", scenario.name, listed(parts)));
}

}  // namespace

std::set<PricesUsed::Key> priced_with(const PricesUsed& used) {
  std::set<PricesUsed::Key> keys = used.listed;
  keys.insert(used.own.begin(), used.own.end());
  return keys;
}

void add_input(Report& report, const InputAccount& input, std::size_t jobs,
               std::string_view counted_as) {
  Data::List left_out;
  std::vector<std::string> reasons;
  for (const auto& [id, reason, count] : input.left_out) {
    left_out.push_back(Data::object().set("id", id).set("reason", reason).set("count", count));
    reasons.push_back(counted(count, reason, reason));
  }
  report.data.set("input", Data::object()
                               .set("rows", input.rows)
                               .set("jobs", jobs)
                               .set("left_out", std::move(left_out)));
  report.basis.push_back(
      fmt::format("Read {}: {}.", counted(input.rows, "row"), counted(jobs, counted_as)));
  if (!reasons.empty()) {
    report.notes.push_back({"left-out", fmt::format("Rows left out: {}.", listed(reasons))});
  }
  append(report.notes, input.notes);
}

PriceInUse price_in_use(const Scenario& scenario, Rate rate, std::string_view location,
                        const PriceList& prices) {
  if (const Assumption<Money>* local = scenario.location_price(rate, location)) {
    return {local->mean(), "your own", "", true};
  }
  if (const auto own = scenario.own_prices.find(rate); own != scenario.own_prices.end()) {
    return {own->second.mean(), "your own", ""};
  }
  const ListPrice* listed = prices.find(rate, location);
  if (listed == nullptr) return {};
  return {Money(listed->usd) * scenario.exchange_rate.mean().count(), listed->source, listed->date};
}

Data data_of(const PriceInUse& price, Rate rate, std::string_view location) {
  const auto text_or_null = [](const std::string& text) { return text.empty() ? Data() : text; };
  return Data::object()
      .set("rate", info(rate).id)
      .set("key", price.local ? location_key(rate, location) : std::string(info(rate).key))
      .set("location", location)
      .set("price", price.price)
      .set("unit", name_of(info(rate).unit))
      .set("source", text_or_null(price.source))
      .set("date", text_or_null(price.date));
}

void add_prices(Report& report, const std::vector<PriceAccount>& accounts,
                const PriceList& prices) {
  Data::List data;
  std::vector<std::string> named;
  for (const auto& [scenario, used] : accounts) {
    for (const auto& [rate, location] : priced_with(used)) {
      const PriceInUse price = price_in_use(scenario, rate, location, prices);
      data.push_back(data_of(price, rate, location)
                         .set("scenario", scenario.name)
                         .set("currency", scenario.currency.code));
      const std::string source = price.local ? "your own for " + location
                                 : price.date.empty()
                                     ? "your own"
                                     : fmt::format("{} list, {}", location, price.date);
      add_once(named, fmt::format("{} {} per {} ({})", info(rate).title,
                                  MoneyText{scenario.currency}.price(price.price),
                                  name_of(info(rate).unit), source));
    }
  }
  report.data.set("prices", std::move(data));
  if (!named.empty()) {
    report.basis.push_back(fmt::format("Prices: {}.", listed(named, "and", most_prices_named)));
  }
  for (const PriceAccount& account : accounts) add_adjustments(report, account);
}

void add_sampling(Report& report, const Sampling& sampling) {
  report.data.set("confidence", sampling.confidence)
      .set("draws", sampling.draws)
      .set("seed", sampling.seed);
  report.basis.push_back(fmt::format("{} bands in brackets, {}, seed {}.",
                                     percent(sampling.confidence), counted(sampling.draws, "draw"),
                                     sampling.seed));
}

std::string scenario_label(const PriceAccount& account) {
  std::set<std::string> locations;
  for (const auto& key : priced_with(account.used)) locations.insert(key.second);
  for (const auto& key : account.used.missing) locations.insert(key.second);
  if (locations.empty()) return account.scenario.name;
  return fmt::format(
      "{}, {}", account.scenario.name,
      locations.size() == 1 ? *locations.begin() : counted(locations.size(), "region"));
}

Finding unpriced_finding(const PriceAccount& account, const PriceList& prices) {
  return {scenario_label(account),
          "Unpriced.",
          {fmt::format("Set {}.", listed(account.keys_to_set(prices)))},
          Tone::doubt};
}

}  // namespace bqworth
