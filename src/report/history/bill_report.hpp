// The report of `bill`.
#pragma once

#include <string>
#include <vector>

#include "engine/bill.hpp"
#include "report/figures.hpp"

namespace bqworth {

// The text shows at most `top` groups.
Report bill_report(const BillResult& result, std::size_t top, Extras extras);

// The parts of that report.
std::vector<Finding> bill_findings(const BillResult& result);
std::vector<Check> budget_checks(const BillResult& result);
void add_bill_tables(Report& report, const BillResult& result, std::size_t top, Extras extras);
std::vector<Chart> bill_charts(const BillResult& result);

inline MoneyText money_of(const Bill& bill) { return {bill.accounts.front().scenario.currency}; }
// The scenarios, and `current` if it is none of them; the cheapest first.
std::vector<std::reference_wrapper<const PricedHistory>> ways_shown(const Bill& bill);
std::string way_label(const PricedHistory& way);  // "on-demand (current)"
// With "at least" where jobs are missing from it.
std::string cost_text(const PricedHistory& way, const MoneyText& money);

}  // namespace bqworth
