#include "report/scenarios_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "core/text.hpp"
#include "report/price_columns.hpp"

namespace bqworth {
namespace {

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

Finding scenario_finding(const Scenario& scenario) {
  const std::string description = scenario.description.empty()
                                      ? fmt::format("Pays {} prices", info(scenario.compute).title)
                                      : scenario.description;
  return {scenario.name, description + ".", terms_of(scenario)};
}

Data scenario_data(const Scenario& scenario) {
  return Data::object()
      .set("name", scenario.name)
      .set("description", scenario.description)
      .set("edition", info(scenario.compute).id)
      .set("currency", scenario.currency.code)
      .set("discount", scenario.discount.mean())
      .set("overhead", scenario.overhead.mean())
      .set("storage_billing", name_of(scenario.storage_billing));
}

// By rate. Scenarios that share a price share its row.
Table prices_table(std::vector<PriceRow> prices) {
  std::ranges::stable_sort(prices, {}, &PriceRow::rate);
  Table table = price_columns().table(prices);
  std::vector<std::vector<Cell>> rows = std::exchange(table.rows, {});
  for (std::vector<Cell>& row : rows) {
    const auto reads_the_same = [&](const std::vector<Cell>& earlier) {
      return std::ranges::equal(row, earlier, {}, &Cell::text, &Cell::text);
    };
    if (std::ranges::none_of(table.rows, reads_the_same)) table.rows.push_back(std::move(row));
  }
  return table;
}

void add_price_list(Report& report, const PriceList& list) {
  Table table{"Every list price",
              {{"Rate"}, {"Region"}, {"Price", Table::right}, {"Date"}, {"Source"}},
              {}};
  std::vector<PriceRow> rows;
  for (const auto& [rate, location, usd, source, date] : list.prices) {
    table.rows.push_back(
        {std::string(info(rate).id), location, MoneyText{}.price(Money(usd)), date, source});
    rows.push_back({{rate, location, PriceInUse::Kind::listed, Money(usd), source, date}});
  }
  report.details.push_back(std::move(table));
  report.data.set("list_prices", price_columns().list(rows));
}

}  // namespace

Report scenarios_report(const ScenariosResult& result) {
  Report report{"scenarios", "Ways of paying", {}, {}, result.notes, {}};
  Section& section = report.sections.emplace_back();
  const Columns<PriceRow> columns = price_columns();
  Data::List scenarios;
  std::vector<PriceRow> rows;
  for (const auto& [scenario, region, prices] : result.ways) {
    for (const PriceInUse& price : prices) rows.push_back({price, &scenario});
    section.findings.push_back(scenario_finding(scenario));
    scenarios.push_back(scenario_data(scenario)
                            .set("region", region)
                            .set("prices", columns.list(std::span(rows).last(prices.size()))));
  }
  section.tables.push_back(prices_table(rows));
  report.sheets.push_back(columns.sheet("Summary", rows));
  report.data.set("scenarios", std::move(scenarios));
  add_price_list(report, result.price_list);
  report.notes.push_back({"transcribed-prices",
                          "A language model transcribed the list prices from their sources. None "
                          "has been checked against an invoice."});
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
