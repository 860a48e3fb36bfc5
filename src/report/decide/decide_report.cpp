#include "report/decide/decide_report.hpp"

#include <fmt/core.h>

#include "report/basis.hpp"
#include "report/figures.hpp"

namespace bqworth {
namespace {

Cell break_even_cell(const Model& model, const Proposal& proposal) {
  const BreakEvenText text = break_even_text(model, proposal);
  if (!text.pays) return "unknown";
  if (text.pays == Pays::never) return "never";
  if (text.pays == Pays::always) return "always";
  return {fmt::format("{} {} {}", text.pays == Pays::above ? "above" : "below", text.count.text,
                      text.unit),
          text.count.aside};
}

Table summary_table(const Model& model, const DecideResult& result) {
  Table table{"",
              {{"Scenario"},
               {"Option"},
               {"First month", Table::right},
               {fmt::format("Net saving, {}", shown(model.horizon.mean())), Table::right},
               {"Pays, in queries", Table::right}},
              {}};
  for (std::size_t i = 0; i < result.scenarios.size(); ++i) {
    if (result.prices[i].unpriced()) continue;
    const Scenario& scenario = result.prices[i].scenario;
    const MoneyText money{scenario.currency};
    for (const auto& [name, monthly_cost, lines, proposal] : result.scenarios[i].options) {
      table.rows.push_back({proposal ? "" : scenario.name, name, banded(monthly_cost, money),
                            proposal ? banded(proposal->net_present_value, money) : "",
                            proposal ? break_even_cell(model, *proposal) : ""});
    }
  }
  return table;
}

}  // namespace

Report decide_report(const Model& model, const Evidence& evidence, const DecideResult& result,
                     const PriceList& prices, const Sampling& sampling) {
  Report report{"decide", model.title, {}, {}, result.notes, {}};
  Section& section = report.sections.emplace_back();
  for (std::size_t i = 0; i < result.scenarios.size(); ++i) {
    const PriceAccount& account = result.prices[i];
    section.findings.push_back(account.unpriced()
                                   ? unpriced_finding(account, prices)
                                   : decide_finding(model, result.scenarios[i], account));
  }
  section.tables.push_back(summary_table(model, result));
  add_decide_details(report, model, evidence, result);

  report.data.set("title", model.title)
      .set("horizon_months", model.horizon.mean())
      .set("scenarios", decide_data(result, prices));
  if (!model.description.empty()) report.basis.push_back(model.description);
  if (const auto& account = evidence.account) {
    add_input(report, account->input, account->runs, "measured run");
  }
  add_prices(report, result.prices, prices);
  add_sampling(report, sampling);
  return report;
}

}  // namespace bqworth
