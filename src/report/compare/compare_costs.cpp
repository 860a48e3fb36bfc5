// Each variant's costs under each scenario, as one list of columns.
#include "report/columns.hpp"
#include "report/compare/compare_report.hpp"
#include "report/ledger.hpp"

namespace bqworth {
namespace {

// The terms are the workbook's formulas for the figures of one run.
struct PricedRow {
  const Comparison& comparison;
  const VariantResult& variant;
  const PricedVariant& priced;
  const Scenario& scenario;
  Term cost = unknown;
  Term saving = unknown;

  bool is_base() const { return &variant == &comparison.variants.front(); }
  std::string verdict() const { return std::string(is_base() ? "base" : name_of(priced.verdict)); }
};

std::vector<PricedRow> priced_rows(const Comparison& comparison, const CompareResult& result) {
  std::vector<PricedRow> rows;
  for (std::size_t i = 0; i < result.prices.size(); ++i) {
    for (const VariantResult& variant : comparison.variants)
      rows.push_back({comparison, variant, variant.priced[i], result.prices[i].scenario});
  }
  return rows;
}

// `runs` is the workbook's cell for the volume.
Columns<PricedRow> priced_columns(const CompareResult& result, const Term& runs) {
  using Row = const PricedRow&;
  Columns<PricedRow> columns([](Row row) { return row.scenario.currency; });
  columns.add("comparison", "", [](Row row) { return row.comparison.name; });
  columns.add("scenario", "Scenario", [](Row row) { return row.scenario.name; })
      .shown_as([](Row row) { return row.is_base() ? row.scenario.name : ""; });
  columns.add("currency", "", [](Row row) { return row.scenario.currency.code; });
  columns.add("variant", "Variant", [](Row row) { return row.variant.sample.name; });
  columns.add("verdict", "", &PricedRow::verdict);
  columns.add("runs", "", [](Row row) { return row.variant.sample.runs; });
  columns.add("cost_per_run", "Cost a run", [](Row row) { return row.priced.cost_per_run; })
      .worked_out_by(&PricedRow::cost);
  columns.add("saving_per_run", "", [](Row row) { return row.priced.saving_per_run; })
      .worked_out_by(&PricedRow::saving);
  if (result.volume.given()) {
    columns.add("cost_per_month", "Cost a month", [](Row row) { return row.priced.cost_per_month; })
        .worked_out_by([runs](Row row) { return row.cost * runs; });
    columns.add("saving_per_month", "", [](Row row) { return row.priced.saving_per_month; })
        .worked_out_by([runs](Row row) { return row.saving * runs; });
  }
  columns.add("slot_ms", "", [](Row row) { return row.variant.slot_time.mean; });
  columns.add("billed_bytes", "", [](Row row) { return row.variant.billed.mean; });
  columns.add("elapsed_ms", "", [](Row row) { return row.variant.elapsed.mean; });
  columns.add("slot_ms_ratio", "", [](Row row) { return row.variant.slot_time.ratio; });
  columns.add("billed_bytes_ratio", "", [](Row row) { return row.variant.billed.ratio; });
  columns.add("elapsed_ms_ratio", "", [](Row row) { return row.variant.elapsed.ratio; });
  return columns;
}

}  // namespace

Table costs_table(const Comparison& comparison, const CompareResult& result) {
  Columns<PricedRow> columns = priced_columns(result, unknown);
  if (comparison.variants.size() > 1) {
    columns.add("", "Verdict", &PricedRow::verdict).shown_as([](const PricedRow& row) {
      return Cell(row.verdict(), row.variant.bar == VerdictBar::other_rows ? "other rows" : "");
    });
  }
  return columns.table(priced_rows(comparison, result));
}

void add_compare_sheets(Report& report, const CompareResult& result) {
  Sheet assumptions("Assumptions");
  Term runs = unknown;
  if (result.volume.given()) {
    add_assumption(assumptions, "volume", result.volume.typed, unknown, "runs a month")
        .set("mean", Entry::Kind::factor, result.volume.mean().count());
    runs = assumptions.cell("mean");
  }
  add_price_rows(assumptions, result.prices, result.price_list);

  Ledger ledger("variant");
  std::vector<PricedRow> rows;
  Term base = unknown;
  for (const Comparison& comparison : result.comparisons) {
    for (PricedRow& row : priced_rows(comparison, result)) {
      const std::string label = variant_label(comparison.name, row.variant.sample.name);
      row.cost = ledger.add(row.scenario, label, {row.priced.line}, "").total;
      if (row.is_base()) base = row.cost;
      row.saving = base - row.cost;
      rows.push_back(row);
    }
  }
  report.sheets = {priced_columns(result, runs).sheet("Summary", rows), std::move(assumptions),
                   ledger.take()};
}

}  // namespace bqworth
