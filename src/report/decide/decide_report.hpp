// The report of `decide`, and the parts that it is made of.
#pragma once

#include "analysis/decide/decide.hpp"
#include "report/columns.hpp"

namespace bqworth {

Report decide_report(const DecideResult& result, Extras extras);

// One scenario's part of a result, and the words for what is in it.
struct ScenarioView {
  const DecideResult& whole;
  const ScenarioResult& result;
  const PriceAccount& account;
  const Scenario& scenario = account.scenario;
  MoneyText money{scenario.currency};

  const Assumption<Volume>& volume() const { return whole.evidence.volume_of(whole.model); }
  const std::string& name(std::size_t option) const { return result.options[option].name; }
  std::string name_with_warning(std::size_t option, bool unsafe) const;
  std::string best_at(const SweepPoint& point) const;
  // The name of the input with that key path or stream.
  const std::string& words(const std::string& input) const;
};

// `number` is in base units.
std::string value_in_words(double number, Dimension dimension, const MoneyText& money,
                           bool as_percent = false);

// What to do, and why.
Finding decide_finding(const ScenarioView& view);
Check gate_check(const ScenarioView& view, const SavingCheck& check);

// The break-even that says the most: by the refresh where nothing else must be covered.
struct ShownBreakEven {
  std::optional<Pays> pays;
  Estimate<Ratio> at;
  bool by_refresh = false;
  double today = unknown;
  double probability_never = unknown;

  Cell count() const;
  const char* unit() const { return by_refresh ? "a refresh" : "a month"; }
};
ShownBreakEven shown_break_even(const ScenarioView& view, const Proposal& proposal);

// A row of the table of options. The terms are the workbook's formulas for its figures.
struct OptionRow {
  const ScenarioView& view;
  std::size_t option;
  Term monthly_cost = unknown;
  Term one_off_cost = unknown;
  Term net_present_value = unknown;

  const OptionResult& result() const { return view.result.options[option]; }
};
Columns<OptionRow> option_columns();

// One option at one point of a sweep.
struct SweepRow {
  const ScenarioView& view;
  const SweepPoint& point;
  std::size_t option;
};
Columns<SweepRow> sweep_columns(const std::vector<SweepAxis>& axes);

Data decide_data(const ScenarioView& view);
void add_decide_sheets(Report& report, const std::vector<ScenarioView>& views);

std::vector<Chart> decide_charts(const ScenarioView& view, Extras extras);
// For a terminal. Nothing if no scenario has a break-even to set beside today's volume.
std::optional<Chart> break_even_chart(const std::vector<ScenarioView>& views);

// Adds the tables of the typed and the measured figures, which are the same in every view.
void add_figures_used(Report& report, const ScenarioView& view);

// Each sentence is empty, and each table has no rows, if there is nothing to say.
std::string drivers_sentence(const ScenarioView& view, const Proposal& proposal);
std::string flips_sentence(const ScenarioView& view);
std::string elsewhere_sentence(const ScenarioView& view);
Table lines_table(const ScenarioView& view);
Table drivers_table(const ScenarioView& view);
Table flips_table(const ScenarioView& view);
Table cash_flow_table(const ScenarioView& view);
Table sweep_table(const ScenarioView& view);

}  // namespace bqworth
