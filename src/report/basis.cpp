#include "report/basis.hpp"

#include <fmt/format.h>

#include <set>

#include "core/text.hpp"
#include "report/price_columns.hpp"

namespace bqworth {
namespace {

constexpr std::size_t most_prices_named = 8;

// "on-demand $6.25 per TiB (us list, 2026-10-14)"
std::string price_in_words(const PriceInUse& price, const MoneyText& money) {
  std::string source = source_of(price);
  if (price.kind == PriceInUse::Kind::own_for_location) source += " for " + price.location;
  if (!price.is_own()) source = fmt::format("{} list, {}", price.location, price.date);
  return fmt::format("{} {} per {} ({})", info(price.rate).title, money.price(price.price),
                     name_of(info(price.rate).unit), source);
}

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

void add_prices(Report& report, const std::vector<PriceAccount>& accounts,
                const PriceList& prices) {
  std::vector<PriceRow> rows;
  std::vector<std::string> named;
  for (const PriceAccount& account : accounts) {
    for (const PriceInUse& price : account.prices_used(prices)) {
      rows.push_back({price, &account.scenario});
      add_once(named, price_in_words(price, {account.scenario.currency}));
    }
  }
  report.data.set("prices", price_columns().list(rows));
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

std::string scenario_label(const PriceAccount& account, std::string_view name) {
  if (name.empty()) name = account.scenario.name;
  std::set<std::string> locations;
  for (const auto* keys : {&account.used.listed, &account.used.own, &account.used.missing}) {
    for (const auto& [rate, location] : *keys) locations.insert(location);
  }
  if (locations.empty()) return std::string(name);
  return fmt::format(
      "{}, {}", name,
      locations.size() == 1 ? *locations.begin() : counted(locations.size(), "region"));
}

Finding unpriced_finding(const PriceAccount& account, const PriceList& prices) {
  return {scenario_label(account),
          "Unpriced.",
          {fmt::format("Set {}.", listed(account.keys_to_set(prices)))},
          Tone::doubt};
}

}  // namespace bqworth
