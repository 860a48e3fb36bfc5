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
  Per per() const { return request.volumes.given() ? Per::month : Per::run; }
  bool is_complete(std::size_t index) const { return result.scenarios[index].complete; }
};

Report diff_report(const DiffView& view, Extras extras);

std::string_view name_of(ItemStatus status);
std::string item_name(const DiffItem& item);
std::string with_sign(std::string amount);  // "+$5.00"

inline constexpr std::size_t items_named = 3;
// In a few words, why it does not count under some scenario; empty if it does under all.
std::string why_left_out(const DiffView& view, const DiffItem& item);

// The items that have one kind of gap, in whole sentences.
struct GapText {
  std::string what;
  std::string fix;
};
std::vector<GapText> gap_texts(const DiffView& view, std::size_t scenario);
// A clause on the items that failed or were skipped; empty if none did.
std::string broken_sentence(const DiffView& view, std::size_t scenario);

Notes diff_notes(const DiffView& view);
Finding diff_finding(const DiffView& view, std::size_t scenario);
Check diff_check(const DiffView& view, std::size_t scenario, DiffVerdict verdict);

Table changes_table(const DiffView& view);
Table meters_table(const DiffView& view);
Chart changes_chart(const DiffView& view, std::size_t scenario);

void add_diff_data(Data& data, const DiffView& view);
void add_diff_sheets(Report& report, const DiffView& view);

}  // namespace bqworth
