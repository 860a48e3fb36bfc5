// The report of `diff`, and the parts that it is made of.
#pragma once

#include "analysis/diff/diff.hpp"
#include "report/figures.hpp"

namespace bqworth {

// A diff with what its parts need to show it.
struct DiffView {
  const DiffResult& result;
  const DiffRequest& request;
  const PriceList& prices;
  const Sampling& sampling;
  std::size_t top;  // items in a table

  const Scenario& scenario(std::size_t index) const { return result.prices[index].scenario; }
  MoneyText money(std::size_t index) const { return {scenario(index).currency}; }
  std::string_view period() const { return request.volumes.given() ? " a month" : " a run"; }
  // An amount for one run of the item, over `period`.
  Money over_period(const DiffItem& item, Money per_run) const;
  std::vector<std::string> names_of(std::size_t scenario, Standing standing) const;
  // Those that failed or were skipped after the change, which may hide a rise.
  std::vector<const DiffItem*> broken_items() const;
  bool is_complete(std::size_t scenario) const;
  // Names in the file of volumes that no item has.
  std::vector<std::string> unused_volumes() const;
  // Of those that run after the change and cost anything.
  std::vector<std::string> names_without_volume() const;
};

Report diff_report(const DiffView& view, Extras extras);

std::string_view name_of(ItemStatus status);
std::string item_name(const DiffItem& item);
// Why it does not count under some scenario; empty if it does under all.
std::string why_left_out(const DiffView& view, const DiffItem& item);
std::string with_sign(std::string amount);  // "+$5.00"

// Clauses that the verdict and the gate share. Each is empty where it does not apply.
inline constexpr std::size_t items_named = 3;
std::string broken_sentence(const DiffView& view, std::size_t scenario);
std::string unpriced_sentence(const DiffView& view, std::size_t scenario);
std::string unmatched_sentence(const DiffView& view, std::size_t scenario);
std::string too_few_runs();

Finding diff_finding(const DiffView& view, std::size_t scenario);
Check diff_check(const DiffView& view, std::size_t scenario);

Table changes_table(const DiffView& view);
Table meters_table(const DiffView& view);
Chart changes_chart(const DiffView& view, std::size_t scenario);

void add_diff_data(Data& data, const DiffView& view);
void add_diff_sheets(Report& report, const DiffView& view);

}  // namespace bqworth
