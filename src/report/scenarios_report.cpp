#include "report/scenarios_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/figures.hpp"

namespace bqworth {
namespace {

std::string location_of(const Scenario& scenario) {
  return scenario.region.empty() ? std::string(default_location) : scenario.region;
}

// Its rates in its region, and then those that it gives for other locations.
std::vector<PricesUsed::Key> prices_shown(const Scenario& scenario) {
  std::vector<PricesUsed::Key> keys;
  for (const Rate rate : {scenario.compute, Rate::active_logical, Rate::long_term_logical,
                          Rate::active_physical, Rate::long_term_physical}) {
    keys.emplace_back(rate, location_of(scenario));
  }
  for (const auto& [key, price] : scenario.location_prices) add_once(keys, key);
  return keys;
}

std::vector<std::string> terms_of(const Scenario& scenario) {
  std::vector<std::string> terms;
  if (!scenario.on_demand()) {
    terms.push_back(fmt::format("up to {} slots", figure(scenario.reservation.maximum)));
    terms.push_back(fmt::format("overhead {}{}", scenario.overhead.typed,
                                scenario.overhead_assumed ? " (assumed)" : ""));
  }
  if (scenario.storage_billing == StorageBilling::physical) terms.emplace_back("physical storage");
  if (scenario.discount.mean() != Ratio(0)) {
    terms.push_back(scenario.discount.typed + " off the prices below");
  }
  if (scenario.free_tier) terms.emplace_back("the free tier");
  if (terms.empty()) return {};
  return {fmt::format("With {}.", listed(terms))};
}

Data scenario_data(const Scenario& scenario, const PriceList& prices) {
  Data::List rates;
  for (const auto& [rate, location] : prices_shown(scenario)) {
    rates.push_back(data_of(price_in_use(scenario, rate, location, prices), rate, location));
  }
  return Data::object()
      .set("name", scenario.name)
      .set("description", scenario.description)
      .set("edition", info(scenario.compute).id)
      .set("region", location_of(scenario))
      .set("currency", scenario.currency.code)
      .set("discount", scenario.discount.mean())
      .set("overhead", scenario.overhead.mean())
      .set("storage_billing",
           scenario.storage_billing == StorageBilling::logical ? "logical" : "physical")
      .set("prices", std::move(rates));
}

// Scenarios that share a price share its row.
Table prices_table(const PricingContext& pricing) {
  Table table{
      "", {{"Rate"}, {"Region"}, {"Price", Table::right}, {"Per"}, {"Date"}, {"Source"}}, {}};
  std::vector<std::string> seen;
  for (const RateInfo& rate : all_rates) {
    for (const Scenario& scenario : pricing.scenarios) {
      for (const auto& [shown_rate, location] : prices_shown(scenario)) {
        if (shown_rate != rate.rate) continue;
        const PriceInUse price = price_in_use(scenario, rate.rate, location, pricing.prices);
        const std::string amount = MoneyText{scenario.currency}.price(price.price);
        const std::string source = !known(price.price)  ? ""
                                   : price.date.empty() ? "your own, in " + scenario.name
                                                        : price.source;
        const std::size_t before = seen.size();
        add_once(seen, fmt::format("{} {} {} {}", rate.id, location, amount, source));
        if (seen.size() == before) continue;
        table.rows.push_back({std::string(rate.id), location, amount,
                              std::string(name_of(rate.unit)), price.date, source});
      }
    }
  }
  return table;
}

Sheet prices_sheet(const PricingContext& pricing) {
  Sheet sheet("Summary");
  for (const Scenario& scenario : pricing.scenarios) {
    for (const auto& [rate, location] : prices_shown(scenario)) {
      const PriceInUse price = price_in_use(scenario, rate, location, pricing.prices);
      sheet.add_row(scenario.currency)
          .set("scenario", scenario.name)
          .set("rate", info(rate).id)
          .set("region", location)
          .set("currency", scenario.currency.code)
          .set("price", Entry::Kind::price, price.price.count())
          .set("unit", name_of(info(rate).unit))
          .set("discount", Entry::Kind::share, scenario.discount.mean().count())
          .set("date", price.date)
          .set("source", price.source);
    }
  }
  return sheet;
}

void note_missing_prices(Notes& notes, const PricingContext& pricing) {
  std::vector<PriceAccount> accounts = pricing.accounts();
  for (auto& [scenario, used] : accounts) {
    for (const auto& [rate, location] : prices_shown(scenario)) {
      if (!known(price_in_use(scenario, rate, location, pricing.prices).price))
        used.missing.emplace(rate, location);
    }
  }
  if (std::ranges::none_of(accounts, &PriceAccount::unpriced)) return;
  notes.push_back(
      {"unpriced",
       fmt::format("Prices are missing: {}.", PriceAccount::gap(accounts, pricing.prices)),
       Note::Kind::remark, PriceAccount::fix(accounts, pricing.prices)});
}

}  // namespace

Report scenarios_report(const PricingContext& pricing) {
  Report report{"scenarios", "Ways of paying", {}, {}, {}, {}};
  Section& section = report.sections.emplace_back();
  Data::List scenarios;
  for (const Scenario& scenario : pricing.scenarios) {
    const std::string description =
        scenario.description.empty() ? fmt::format("Pays {} prices", info(scenario.compute).title)
                                     : scenario.description;
    section.findings.push_back({scenario.name, description + ".", terms_of(scenario), Tone::plain});
    scenarios.push_back(scenario_data(scenario, pricing.prices));
    append(report.notes, scenario.notes);
  }
  note_missing_prices(report.notes, pricing);
  report.notes.push_back({"transcribed-prices",
                          "A language model transcribed the list prices from their sources. None "
                          "has been checked against an invoice."});
  section.tables.push_back(prices_table(pricing));
  report.sheets.push_back(prices_sheet(pricing));

  Table all{"Every list price",
            {{"Rate"}, {"Region"}, {"Price", Table::right}, {"Date"}, {"Source"}},
            {}};
  Data::List list_prices;
  for (const auto& [rate, location, usd, source, date] : pricing.prices.prices) {
    all.rows.push_back(
        {std::string(info(rate).id), location, MoneyText{}.price(Money(usd)), date, source});
    list_prices.push_back(data_of({Money(usd), source, date}, rate, location));
  }
  report.details.push_back(std::move(all));
  report.data.set("scenarios", std::move(scenarios)).set("list_prices", std::move(list_prices));
  return report;
}

std::string starter_scenario(const PriceList& prices, const std::string& region) {
  const auto line = [&](Rate rate) {
    const std::string_view key = info(rate).key;
    const std::string_view unit = name_of(info(rate).unit);
    const ListPrice* listed = prices.find(rate, region);
    return listed != nullptr
               ? fmt::format("# {} = {}  # the list price of a {}, {}\n", key, listed->usd, unit,
                             listed->date)
               : fmt::format("# {} = 0.00  # FILL IN: no price of a {} is known\n", key, unit);
  };
  return fmt::format(
      "# Your prices in {0}. Use it with --scenario FILE.\n"
      "# Take the # off a line to set it. Prices are at https://cloud.google.com/bigquery/pricing\n"
      "name = \"{0} enterprise\"\n"
      "extends = \"enterprise\"  # or on-demand, standard, enterprise-fluid, enterprise-plus\n"
      "region = \"{0}\"  # prices all work there; without this line, each job where it ran\n\n"
      "# overhead = \"1.2 to 2.5\"  # slot time charged / slot time used\n"
      "# storage_billing = \"logical\"  # or physical\n"
      "# discount = \"10%\"  # off every price, your own too\n"
      "# currency = \"EUR\"  # of your own prices and costs\n"
      "# exchange_rate = 0.92  # for one US dollar, to convert list prices\n\n"
      "[location.{0}]\n"
      "{1}{2}{3}{4}{5}{6}",
      region, line(Rate::enterprise), line(Rate::on_demand), line(Rate::active_logical),
      line(Rate::long_term_logical), line(Rate::active_physical), line(Rate::long_term_physical));
}

}  // namespace bqworth
