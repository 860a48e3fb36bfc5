// The report of `decide`, and the parts that it is made of.
#pragma once

#include "analysis/decide/decide.hpp"
#include "report/report.hpp"

namespace bqworth {

Report decide_report(const Model& model, const Evidence& evidence, const DecideResult& result,
                     const PriceList& prices, const Sampling& sampling, Extras extras);

std::vector<Check> required_saving_checks(const DecideResult& result, Ratio required);

// One scenario's results, with all that is needed to put them into words.
struct Decided {
  Setup setup;
  const ScenarioResult& result;
  const PriceAccount& account;
  bool cash_flow;  // was asked for
};

// What to do, and why.
Finding decide_finding(const Decided& decided);

// The break-even that says the most: by the refresh where nothing else must be covered.
struct BreakEvenText {
  std::optional<Pays> pays;
  Estimate<Ratio> at;
  Cell count;
  std::string_view unit;  // "a refresh" or "a month"
  double today = unknown;
  double probability_never = unknown;
};
BreakEvenText break_even_text(const Setup& setup, const Proposal& proposal);

std::string_view name_of(Pays pays);
std::string best_at(const SweepPoint& point, const Decided& decided);

Data decide_data(const Decided& decided);
void add_decide_sheets(Report& report, const std::vector<Decided>& scenarios,
                       const DecideResult& result);

std::vector<Chart> decide_charts(const Decided& decided, const std::vector<SweepAxis>& axes,
                                 Extras extras);
// For a terminal. Nothing if no scenario has a break-even to set beside today's volume.
std::optional<Chart> break_even_chart(const std::vector<Decided>& scenarios);

// The cost lines, and the typed and measured figures.
Table lines_table(const Decided& decided);
void add_figures_used(Report& report, const Model& model, const Evidence& evidence,
                      const Currency& currency);

// Each sentence is empty, and each table has no rows, if there is nothing to say.
std::string drivers_sentence(const Proposal& proposal);
std::string flips_sentence(const Decided& decided);
std::string elsewhere_sentence(const Decided& decided);
Table drivers_table(const Decided& decided);
Table flips_table(const Decided& decided);
Table cash_flow_table(const Decided& decided);
Table sweep_table(const Decided& decided, const std::vector<SweepAxis>& axes);

}  // namespace bqworth
