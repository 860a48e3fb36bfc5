// The report of `decide`.
#pragma once

#include "analysis/decide/decide.hpp"
#include "report/report.hpp"

namespace bqworth {

Report decide_report(const Model& model, const Evidence& evidence, const DecideResult& result,
                     const PriceList& prices, const Sampling& sampling);

// For one scenario: what to do, and why.
Finding decide_finding(const Model& model, const ScenarioResult& result,
                       const PriceAccount& account);

// The break-even that says the most: by the refresh where nothing else must be covered.
struct BreakEvenText {
  std::optional<Pays> pays;
  Cell count;
  std::string_view unit;  // "a refresh" or "a month"
  double today = unknown;
  double probability_never = unknown;
};
BreakEvenText break_even_text(const Model& model, const Proposal& proposal);

Data decide_data(const DecideResult& result, const PriceList& prices);

// The cost lines, and the typed and measured figures.
void add_decide_details(Report& report, const Model& model, const Evidence& evidence,
                        const DecideResult& result);

}  // namespace bqworth
