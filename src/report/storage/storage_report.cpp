#include "report/storage/storage_report.hpp"

#include <fmt/core.h>

#include <algorithm>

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

Finding storage_finding(const StorageResult& result, const std::vector<std::string>& names) {
  const MoneyText money{result.prices.scenario.currency};
  MoneyPerMonth today(0);
  MoneyPerMonth saving(0);
  std::vector<std::string> to_physical;
  std::vector<std::string> to_logical;
  std::vector<std::string> shortened;
  std::vector<std::string> emptied;
  MoneyPerMonth with_window(0);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const DatasetCosts& each = result.datasets[i];
    today += each.cost_today;
    with_window += each.best_cost();
    if (!(each.saving() > MoneyPerMonth(0))) continue;
    saving += each.saving();
    const bool physical = each.cheaper() == StorageBilling::physical;
    if (each.cheaper() != each.billing)
      (physical ? to_physical : to_logical).push_back(spoken(names[i]));
    if (each.logical == Bytes(0)) emptied.push_back(spoken(names[i]));
    if (physical && each.window_changes) shortened.push_back(spoken(names[i]));
  }
  // The label is the scenario's, whose name says nothing of storage.
  const std::string label =
      scenario_label(result.prices).substr(result.prices.scenario.name.size());
  Finding finding{"storage" + label, "", {}};
  if (result.window && with_window > today) {
    finding.headline = fmt::format(
        "With {} of time travel and each dataset on its cheaper billing, the cost rises from {} to "
        "{} a month.",
        shown(*result.window), money(today), money(with_window));
    return finding;
  }
  if (saving == MoneyPerMonth(0)) {
    const bool assumed = std::ranges::any_of(result.datasets, &DatasetCosts::billing_assumed);
    finding.headline = fmt::format(
        "{}, at {} a month in all.",
        assumed
            ? fmt::format("Use {} billing", billing_name(result.prices.scenario.storage_billing))
            : "Change nothing: each dataset is on its cheaper billing",
        money(today));
    return finding;
  }
  std::vector<std::string> moves;
  if (!to_physical.empty()) moves.push_back(listed(to_physical, "and", 3) + " to physical billing");
  if (!to_logical.empty()) moves.push_back(listed(to_logical, "and", 3) + " to logical billing");
  finding.tone = Tone::saving;
  std::string action = moves.empty() ? "" : "Switch " + listed(moves);
  if (result.window && !shortened.empty()) {
    action += fmt::format("{} time travel to {} for {}", moves.empty() ? "Set" : ", and set",
                          shown(*result.window), listed(shortened, "and", 3));
    finding.support.emplace_back("Data can be restored only within the time-travel window.");
  }
  finding.headline =
      fmt::format("{}: it saves {} of {} a month.", action, money(saving), money(today));
  if (!emptied.empty()) {
    finding.support.push_back(
        fmt::format("Only deleted tables are left in {}. Unless more come, that cost ends by "
                    "itself within 14 days.",
                    listed(emptied, "and", 3)));
  }
  if (!moves.empty()) {
    finding.support.emplace_back("A switch takes 24 hours, and cannot be undone for 14 days.");
  }
  return finding;
}

void add_storage_tables(Report& report, const StorageResult& result,
                        const std::vector<std::string>& names, std::size_t top) {
  const MoneyText money{result.prices.scenario.currency};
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
  for (std::size_t i = 0; i < std::min(top, names.size()); ++i) {
    const DatasetCosts& each = result.datasets[i];
    const std::string statement = alter_statement(each, result.window);
    costs.rows.push_back({names[i], billing_name(each.billing), money(each.logical_cost),
                          money(each.physical_cost), statement.empty() ? "" : saved.lines[i],
                          ratio(each.compression), ratio(each.flips_at)});
    sizes.rows.push_back({names[i], figure(static_cast<double>(each.tables)), shown(each.logical),
                          shown(each.physical), shown(each.history)});
    if (!statement.empty()) statements.rows.push_back({statement});
  }
  if (statements.rows.size() > 1 && names.size() <= top)
    costs.rows.push_back({"Total", "", "", "", saved.total, "", ""});
  report.sections.back().tables.push_back(std::move(costs));
  add_if_filled(report.sections.back().tables, std::move(statements));
  report.details.push_back(std::move(sizes));
}

Data dataset_data(const DatasetCosts& each, const std::string& name, std::optional<Period> window) {
  const std::string statement = alter_statement(each, window);
  return Data::object()
      .set("name", name)
      .set("project", each.id.project.empty() ? Data() : each.id.project)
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
  if (extras.charts) report.sections.back().charts.push_back(storage_chart(result, names));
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
  note_if(datasets.size() > top, "more-datasets",
          fmt::format("These are the first {} datasets. --top shows more, and JSON has all.", top));
  note_if(std::ranges::any_of(datasets, &DatasetCosts::billing_assumed), "assumed-billing",
          fmt::format("Assumed: {} billing today, where the export does not say. Change it with "
                      "--set storage_billing=logical|physical.",
                      billing_name(scenario.storage_billing)));
  note_if(std::ranges::any_of(datasets, &DatasetCosts::window_changes), "scaled-time-travel",
          "Assumed: time-travel bytes are in proportion to the window.");
  note_if(scenario.free_tier, "free-tier-not-applied",
          "The 10 GiB of free storage belong to the whole billing account, and are not taken off.");
  report.notes.push_back({"one-moment",
                          "Sizes are those at the export. Time travel and fail-safe take up to 14 "
                          "days to fill, so new tables will cost more under physical billing."});
  add_prices(report, {result.prices}, prices);
  return report;
}

}  // namespace bqworth
