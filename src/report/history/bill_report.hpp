// The report of `bill`.
#pragma once

#include <string>
#include <vector>

#include "analysis/history/bill.hpp"
#include "report/figures.hpp"

namespace bqworth {

// A bill with what its parts need to show it.
struct BillView {
  BillView(const Bill& priced, const History& jobs, std::string group_key, std::size_t most_groups);

  const Bill& bill;
  const History& history;
  std::string key;  // empty when the jobs are not grouped
  std::size_t top;
  MoneyText money;
  // The way of paying by which groups and days are judged: today's, if that is known.
  const PricedHistory* lead = nullptr;
  // The cheapest scenario that could run this history in time; null if there is none.
  const PricedHistory* cheapest = nullptr;
  std::vector<std::size_t> groups;  // those with jobs or cost, the top spender first

  // A scenario that costs less than `way`, and that a larger maximum could make quick enough.
  const PricedHistory* held_back(const PricedHistory& way) const;
  // With "at least" where jobs are missing from it.
  std::string cost_text(const PricedHistory& priced) const;
  // The scenarios, and today's way of paying if it is none of them; the cheapest first.
  std::vector<const PricedHistory*> ways() const;
  bool ruled_out(const PricedHistory& way) const;
  std::string way_label(const PricedHistory& way) const;  // "on-demand (current)"
};

std::vector<Finding> bill_findings(const BillView& view);

Table ways_table(const BillView& view);
Table reservations_table(const BillView& view);
Table groups_table(const BillView& view);
Table days_table(const BillView& view);

void add_bill_data(Data& data, const BillView& view);

void add_bill_sheets(Report& report, const BillView& view,
                     const std::vector<PriceAccount>& accounts, const PriceList& prices);
std::vector<Chart> bill_charts(const BillView& view);
std::vector<Check> budget_checks(const BillView& view, MoneyPerMonth budget);

Report bill_report(const BillView& view, const PriceList& prices, const Sampling& sampling,
                   Extras extras);

}  // namespace bqworth
