// The report of `compare`.
#pragma once

#include "analysis/compare/compare.hpp"
#include "report/report.hpp"

namespace bqworth {

Report compare_report(const CompareResult& result, const PriceList& prices,
                      const Sampling& sampling);

// For one scenario: what each variant saves or costs against the base, in sentences.
Finding compare_finding(const Comparison& comparison, std::size_t scenario,
                        const PriceAccount& account);

Data compare_data(const CompareResult& result);

std::string_view name_of(Verdict verdict);

}  // namespace bqworth
