#include "report/storage/storage_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/totals.hpp"

namespace bqworth {
namespace {

// With its project where the export has several.
std::vector<std::string> dataset_names(const std::vector<DatasetCosts>& datasets) {
  const bool one_project = std::ranges::all_of(datasets, [&](const DatasetCosts& each) {
    return each.id.project == datasets.front().id.project;
  });
  std::vector<std::string> names;
  for (const DatasetCosts& each : datasets) {
    const bool bare = one_project || each.id.project.empty();
    names.push_back(bare ? each.id.name : each.id.project + "." + each.id.name);
  }
  return names;
}

// They come first, and are the only ones in the tables.
std::size_t ordinary_datasets(const StorageResult& result) {
  return static_cast<std::size_t>(
      std::ranges::count(result.datasets, DatasetKind::ordinary, &DatasetCosts::kind));
}

const char* kind_name(DatasetKind kind) {
  constexpr std::array names{"ordinary", "hidden", "deleted"};
  return names.at(static_cast<std::size_t>(kind));
}

void add_storage_tables(Report& report, const StorageResult& result,
                        const std::vector<std::string>& names, std::size_t top) {
  const MoneyText money{result.prices.scenario.currency};
  const std::size_t ordinary = ordinary_datasets(result);
  Table costs{"", {{"Dataset"}, {"Today"}}, {}};
  for (const char* heading :
       {"Logical", "Physical", "Saving", "Compression", "Physical pays above"}) {
    costs.columns.push_back({heading, Table::right});
  }
  Table sizes{"Sizes", {{"Dataset"}}, {}};
  for (const char* heading :
       {"Tables", "Logical", "Physical", "Of it, time travel and fail-safe"}) {
    sizes.columns.push_back({heading, Table::right});
  }
  Table statements{"", {{"To make the change"}}, {}};
  std::vector<Money> savings;
  for (const DatasetCosts& each : result.datasets)
    savings.push_back(std::max(each.saving(), MoneyPerMonth(0)) * unit::month);
  const ShownSum saved = shown_sum(savings, money);
  const auto ratio = [](Ratio value) { return known(value) ? shown(value) : ""; };
  for (std::size_t i = 0; i < std::min(top, ordinary); ++i) {
    const DatasetCosts& each = result.datasets[i];
    const std::string statement = alter_statement(each, result.window);
    costs.rows.push_back({names[i], billing_name(each.billing), money(each.logical_cost),
                          money(each.physical_cost), statement.empty() ? "" : saved.lines[i],
                          ratio(each.compression), ratio(each.flips_at)});
    sizes.rows.push_back({names[i], figure(static_cast<double>(each.tables)), shown(each.logical),
                          shown(each.physical), shown(each.history)});
    if (!statement.empty()) statements.rows.push_back({statement});
  }
  if (statements.rows.size() > 1 && ordinary <= top)
    costs.rows.push_back({"Total", "", "", "", saved.total, "", ""});
  add_if_filled(report.sections.back().tables, std::move(costs));
  add_if_filled(report.sections.back().tables, std::move(statements));
  add_if_filled(report.details, std::move(sizes));
}

Data dataset_data(const DatasetCosts& each, const std::string& name, std::optional<Period> window) {
  const std::string statement = alter_statement(each, window);
  return Data::object()
      .set("name", name)
      .set("project", each.id.project.empty() ? Data() : each.id.project)
      .set("location", each.id.location.empty() ? Data() : each.id.location)
      .set("kind", kind_name(each.kind))
      .set("undecided", each.undecided)
      .set("logical_cost", each.logical_cost)
      .set("physical_cost", each.physical_cost)
      .set("cheaper", billing_name(each.cheaper()))
      .set("billing", billing_name(each.billing))
      .set("current_cost", each.cost_today)
      .set("saving", std::max(each.saving(), MoneyPerMonth(0)))
      .set("logical_bytes", each.logical)
      .set("physical_bytes", each.physical)
      .set("compression", each.compression)
      .set("break_even_compression", each.flips_at)
      .set("statement", statement.empty() ? Data() : statement);
}

}  // namespace

const char* billing_name(StorageBilling billing) {
  return billing == StorageBilling::logical ? "logical" : "physical";
}

Report storage_report(const StorageResult& result, const PriceList& prices, std::size_t top,
                      Extras extras) {
  const std::vector<DatasetCosts>& datasets = result.datasets;
  const std::vector<std::string> names = dataset_names(datasets);
  const Scenario& scenario = result.prices.scenario;
  Report report{
      "storage", "A month's storage of " + counted(datasets.size(), "dataset"), {}, {}, {}, {}};
  report.sections.push_back({"", {storage_finding(result, names)}, {}});
  add_storage_tables(report, result, names, top);
  if (const auto shown = static_cast<std::ptrdiff_t>(ordinary_datasets(result));
      extras.charts && shown > 0) {
    report.sections.back().charts.push_back(
        storage_chart(result, {names.begin(), names.begin() + shown}));
  }
  if (extras.sheets) add_storage_sheets(report, result, names, prices);

  Data::List data;
  for (std::size_t i = 0; i < datasets.size(); ++i) {
    data.push_back(dataset_data(datasets[i], names[i], result.window));
  }
  report.data.set("currency", scenario.currency.code).set("datasets", std::move(data));
  add_input(report, result.account, result.tables, "table");
  append(report.notes, price_notes({result.prices}, prices));
  const auto note_if = [&](bool applies, const char* id, std::string text) {
    if (applies) report.notes.push_back({id, std::move(text)});
  };
  note_if(ordinary_datasets(result) > top, "more-datasets",
          fmt::format("These are the first {} datasets. --top shows more, and JSON has all.", top));
  note_if(std::ranges::any_of(datasets, &DatasetCosts::billing_assumed), "assumed-billing",
          fmt::format("Assumed: {} billing today, where the export does not say. Change it with "
                      "--set storage_billing=logical|physical.",
                      billing_name(scenario.storage_billing)));
  note_if(result.location_assumed, "assumed-location",
          fmt::format("Assumed: prices in {}, where the export has no location. Add that column, "
                      "or give --region.",
                      default_location));
  note_if(std::ranges::any_of(datasets, &DatasetCosts::window_changes), "scaled-time-travel",
          "Assumed: time-travel bytes are in proportion to the window.");
  note_if(scenario.free_tier, "free-tier-not-applied",
          "The 10 GiB of free storage belong to the whole billing account, and are not taken off.");
  report.notes.push_back({"one-moment",
                          "Costs are for a month at the sizes in the export. Export a new dataset "
                          "after 14 days, when its time travel and fail-safe have filled."});
  add_prices(report, {result.prices}, prices);
  return report;
}

}  // namespace bqworth
