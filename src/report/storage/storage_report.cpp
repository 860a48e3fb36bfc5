#include "report/storage/storage_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/columns.hpp"
#include "report/ledger.hpp"
#include "report/totals.hpp"

namespace bqworth {
namespace {

// The tables and the chart show only datasets whose billing can be set.
using DatasetRefs = std::vector<std::reference_wrapper<const DatasetCosts>>;
using Dataset = const DatasetCosts&;

// What the columns need beside the result, for each dataset.
struct DatasetCells {
  std::string saving;  // rounded so that the column adds up
  Term logical_cost = unknown;
  Term physical_cost = unknown;

  const Term& cost_under(StorageBilling billing) const {
    return billing == StorageBilling::logical ? logical_cost : physical_cost;
  }
};

Columns<DatasetCosts> dataset_columns(const StorageResult& result,
                                      const std::vector<DatasetCells>& all_cells) {
  static constexpr std::array kinds{"ordinary", "hidden", "deleted"};
  const auto cells = [&](Dataset each) -> const DatasetCells& {
    return all_cells[static_cast<std::size_t>(&each - result.datasets.data())];
  };
  const auto today = [=](Dataset each) { return cells(each).cost_under(each.billing); };
  Columns<DatasetCosts> columns(result.prices.scenario.currency);
  const auto add_ratio = [&](const char* key, const char* heading, Ratio DatasetCosts::*ratio) {
    columns.add(key, heading, ratio).shown_as([=](Dataset each) {
      return known(each.*ratio) ? shown(each.*ratio) : "";
    });
  };
  const auto add_json_text = [&](const char* key, std::function<std::string(Dataset)> get) {
    columns.add(key, "", std::move(get)).null_if_empty().not_in_sheet();
  };
  columns.add("name", "Dataset", &DatasetCosts::name).in_sheet_as("dataset");
  add_json_text("project", [](Dataset each) { return each.id.project; });
  add_json_text("location", [](Dataset each) { return each.id.location; });
  add_json_text("kind", [](Dataset each) { return kinds.at(static_cast<std::size_t>(each.kind)); });
  columns.add("undecided", "", &DatasetCosts::undecided).not_in_sheet();
  columns.add("currency", "", [&](Dataset) { return result.prices.scenario.currency.code; })
      .not_in_json();
  columns.add("billing", "Today", [](Dataset each) { return name_of(each.billing); });
  columns.add("cheaper", "", [](Dataset each) { return name_of(each.cheaper()); });
  columns.add("logical_cost", "Logical", &DatasetCosts::logical_cost)
      .worked_out_by([=](Dataset each) { return cells(each).logical_cost; });
  columns.add("physical_cost", "Physical", &DatasetCosts::physical_cost)
      .worked_out_by([=](Dataset each) { return cells(each).physical_cost; });
  columns.add("current_cost", "", &DatasetCosts::cost_today).worked_out_by(today);
  columns.add("saving", "Saving", &DatasetCosts::saving)
      .shown_as([=](Dataset each) { return each.change_pays() ? cells(each).saving : ""; })
      .worked_out_by(
          [=](Dataset each) { return today(each) - cells(each).cost_under(each.cheaper()); });
  columns.add("logical_bytes", "", &DatasetCosts::logical);
  columns.add("physical_bytes", "", &DatasetCosts::physical);
  add_ratio("compression", "Compression", &DatasetCosts::compression);
  add_ratio("break_even_compression", "Physical pays above", &DatasetCosts::break_even_compression);
  add_json_text("statement", [&](Dataset each) { return alter_statement(each, result.window); });
  return columns;
}

Table dataset_sizes_table(const DatasetRefs& datasets) {
  Columns<DatasetCosts> columns;
  columns.add("", "Dataset", &DatasetCosts::name);
  columns.add("", "Tables", &DatasetCosts::tables);
  columns.add("", "Logical", &DatasetCosts::logical);
  columns.add("", "Physical", &DatasetCosts::physical);
  columns.add("", "Of it, time travel and fail-safe", &DatasetCosts::history);
  return columns.table(datasets, "Sizes");
}

Chart storage_chart(const DatasetRefs& datasets, const MoneyText& money) {
  constexpr std::size_t most_datasets = 6;
  Bars bars{money_axis("Cost a month", money), {"logical billing", "physical billing"}};
  for (Dataset each : std::span(datasets).first(std::min(datasets.size(), most_datasets))) {
    for (const StorageBilling billing : {StorageBilling::logical, StorageBilling::physical}) {
      const MoneyPerMonth cost = each.cost_under(billing);
      bars.bars.push_back({each.name + ", " + name_of(billing),
                           money(cost) + (billing == each.billing ? " today" : ""),
                           {{0, cost.count(), static_cast<std::size_t>(billing)}}});
    }
  }
  return {"Each billing, dataset by dataset", "The largest savings come first.", std::move(bars)};
}

void add_storage_notes(Report& report, const StorageResult& result) {
  const std::vector<DatasetCosts>& datasets = result.datasets;
  const Scenario& scenario = result.prices.scenario;
  const auto note_if = [&](bool applies, const char* id, std::string text) {
    if (applies) report.notes.push_back({id, std::move(text)});
  };
  note_if(std::ranges::any_of(datasets, &DatasetCosts::billing_assumed), "assumed-billing",
          fmt::format("Assumed: {} billing today, where the export does not say. Change it with "
                      "--set storage_billing=logical|physical.",
                      name_of(scenario.storage_billing)));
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
}

}  // namespace

Report storage_report(const StorageResult& result, std::size_t top, Extras extras) {
  constexpr std::array verdicts{
      "change", "window-costs-more", "undecided", "nothing-to-switch", "use-assumed", "keep"};
  const Scenario& scenario = result.prices.scenario;
  const MoneyText money{scenario.currency};
  DatasetRefs ordinary;
  std::vector<Money> savings;
  for (Dataset each : result.datasets) {
    if (each.kind == DatasetKind::ordinary) ordinary.emplace_back(each);
    savings.push_back(each.saving() * unit::month);
  }
  const ShownSum saved = shown_sum(savings, money);
  Ledger ledger("dataset");
  std::vector<DatasetCells> cells;
  for (Dataset each : result.datasets) {
    const auto total = [&](const BilledLines& lines, const char* label) {
      return extras.sheets ? ledger.add(scenario, each.name, lines, label).total : unknown;
    };
    cells.push_back({saved.lines[cells.size()], total(each.logical_lines, "total a month, logical"),
                     total(each.physical_lines, "total a month, physical")});
  }
  const Columns<DatasetCosts> columns = dataset_columns(result, cells);

  Report report;
  report.command = "storage";
  report.title = "A month's storage of " + counted(result.datasets.size(), "dataset");
  report.data.set("currency", scenario.currency.code)
      .set("verdict", verdicts.at(static_cast<std::size_t>(result.verdict)))
      .set("in_doubt", result.in_doubt)
      .set("current_cost", result.cost_today)
      .set("best_cost", result.best_cost)
      .set("datasets", columns.list(result.datasets));
  if (extras.sheets) {
    report.sheets = {columns.sheet("Summary", result.datasets),
                     assumptions_sheet({result.prices}, result.price_list), ledger.take()};
  }
  Section& section = report.sections.emplace_back(Section{"", {storage_finding(result)}, {}});
  if (extras.charts && !ordinary.empty()) section.charts.push_back(storage_chart(ordinary, money));

  const bool all_shown = ordinary.size() <= top;
  if (!all_shown) ordinary.resize(top, ordinary.front());
  Table costs = columns.table(ordinary);
  Table statements{"", {{"To make the change"}}, {}};
  for (Dataset each : ordinary) {
    if (each.change_pays()) statements.rows.push_back({alter_statement(each, result.window)});
  }
  if (statements.rows.size() > 1 && all_shown)
    costs.rows.push_back({"Total", "", "", "", saved.total, "", ""});
  add_if_filled(section.tables, std::move(costs));
  add_if_filled(section.tables, std::move(statements));
  add_if_filled(report.details, dataset_sizes_table(ordinary));

  add_input(report, result.input, result.tables, "table");
  append(report.notes, result.notes);
  if (!all_shown) {
    report.notes.push_back(
        {"more-datasets",
         fmt::format("These are the first {} datasets. --top shows more, and JSON has all.", top)});
  }
  add_storage_notes(report, result);
  add_prices(report, {result.prices}, result.price_list);
  return report;
}

}  // namespace bqworth
