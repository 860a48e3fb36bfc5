// The report of `compare`.
#pragma once

#include "analysis/compare/compare.hpp"
#include "report/report.hpp"

namespace bqworth {

Report compare_report(const CompareResult& result, Extras extras);

// Nothing without a ratio to show.
std::optional<Chart> ratios_chart(const Comparison& comparison);

// Each variant's costs under each scenario, as a table and as a workbook.
Table costs_table(const Comparison& comparison, const CompareResult& result);
void add_compare_sheets(Report& report, const CompareResult& result);

// For one scenario: what each variant saves or costs against the base, in sentences.
Finding compare_finding(const Comparison& comparison, std::size_t scenario,
                        const PriceAccount& account);

Data compare_data(const CompareResult& result);

Data plan_data(const PlanSummary& plan);
Data evidence_data(const VariantResult& variant);

// Each has no rows if there is nothing to show.
Table ranks_table(const CompareResult& result);
Table plans_table(const Comparison& comparison);

std::string_view name_of(Verdict verdict);

}  // namespace bqworth
