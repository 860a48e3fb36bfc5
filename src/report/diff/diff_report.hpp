// The report of `diff`, and the parts that it is made of.
#pragma once

#include "analysis/diff/diff.hpp"
#include "report/figures.hpp"

namespace bqworth {

// `top` is the number of changed items in its table.
Report diff_report(const DiffResult& result, std::size_t top, Extras extras);

inline MoneyText money_of(const DiffResult& result, std::size_t scenario) {
  return {result.scenario(scenario).currency};
}
inline std::string_view period_of(const DiffResult& result) {
  return result.terms.per() == Per::month ? " a month" : " a run";
}
std::string_view name_of(ItemStatus status);
std::string item_name(const DiffItem& item);
std::string with_sign(std::string amount);  // "+$5.00"

inline constexpr std::size_t items_named = 3;
// In a few words, why it does not count under some scenario; empty if it does under all.
std::string why_left_out(const DiffResult& result, const DiffItem& item);

// The items that have one kind of gap, in whole sentences.
struct GapText {
  std::string what;
  std::string fix;
};
std::vector<GapText> gap_texts(const DiffResult& result, std::size_t scenario);
// A clause on the items that failed or were skipped; empty if none did.
std::string broken_sentence(const DiffResult& result, std::size_t scenario);

Notes diff_notes(const DiffResult& result);
Finding diff_finding(const DiffResult& result, std::size_t scenario);
Check diff_check(const DiffResult& result, std::size_t scenario);

Table changes_table(const DiffResult& result, std::size_t top);
Table meters_table(const DiffResult& result);
Chart changes_chart(const DiffResult& result, std::size_t scenario);

void add_diff_data(Data& data, const DiffResult& result);
void add_diff_sheets(Report& report, const DiffResult& result);

}  // namespace bqworth
