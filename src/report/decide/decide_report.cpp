#include "report/decide/decide_report.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/figures.hpp"

namespace bqworth {
namespace {

Cell break_even_cell(const Setup& setup, const Proposal& proposal) {
  const BreakEvenText text = break_even_text(setup, proposal);
  if (!text.pays) return "unknown";
  if (text.pays == Pays::never) return {"never", text.probability_never < 0.99 ? "on average" : ""};
  if (text.pays == Pays::always)
    return {"always", text.probability_never > 0.01 ? "on average" : ""};
  return {fmt::format("{} {} {}", text.pays == Pays::above ? "above" : "below", text.count.text,
                      text.unit),
          text.count.aside};
}

void add_summary_rows(Table& table, const Decided& decided) {
  const Scenario& scenario = decided.setup.scenario;
  const MoneyText money{scenario.currency};
  for (const OptionResult& option : decided.result.options) {
    const std::optional<Proposal>& proposal = option.proposal;
    const bool weighed = proposal && !option.lacking;
    table.rows.push_back({proposal ? "" : scenario.name, option.name,
                          option.lacking ? "not available" : banded(option.monthly_cost, money),
                          weighed ? banded(proposal->net_present_value, money) : "",
                          option.other_rows ? "other rows"
                          : weighed         ? break_even_cell(decided.setup, *proposal)
                                            : ""});
  }
}

Data axes_data(const DecideResult& result) {
  Data::List axes;
  for (const SweepAxis& axis : result.axes) {
    axes.push_back(Data::object()
                       .set("key", axis.key)
                       .set("unit", base_unit_of(axis.dimension))
                       .set("values", Data::List(axis.values.begin(), axis.values.end())));
  }
  return Data::object().set("axes", std::move(axes)).set("draws", result.sweep_draws);
}

}  // namespace

Report decide_report(const Model& model, const Evidence& evidence, const DecideResult& result,
                     const PriceList& prices, const Sampling& sampling, Extras extras) {
  Report report{"decide", model.title, {}, {}, result.notes, {}};
  Section& section = report.sections.emplace_back();
  section.tables.push_back(
      {"",
       {{"Scenario"},
        {"Option"},
        {"First month", Table::right},
        {fmt::format("Net saving, {}", shown(model.horizon.mean())), Table::right},
        {"Pays, in queries", Table::right}},
       {}});
  Data::List scenarios;
  std::vector<Decided> all;
  for (std::size_t i = 0; i < result.scenarios.size(); ++i) {
    const PriceAccount& account = result.prices[i];
    const Decided& decided = all.emplace_back(Decided{{model, evidence, account.scenario, prices},
                                                      result.scenarios[i],
                                                      account,
                                                      result.cash_flow});
    section.findings.push_back(decide_finding(decided));
    if (!account.unpriced()) add_summary_rows(section.tables.front(), decided);
    add_if_filled(section.tables, sweep_table(decided, result.axes));
    add_if_filled(section.tables, cash_flow_table(decided));
    add_if_filled(report.details, lines_table(decided));
    add_if_filled(report.details, drivers_table(decided));
    add_if_filled(report.details, flips_table(decided));
    for (Chart& chart : decide_charts(decided, result.axes, extras))
      section.charts.push_back(std::move(chart));
    scenarios.push_back(decide_data(decided));
  }
  if (auto chart = break_even_chart(all); chart && section.tables.size() == 1)
    section.charts.insert(section.charts.begin(), std::move(*chart));
  if (extras.sheets) add_decide_sheets(report, all, result);
  add_figures_used(report, model, evidence, result.prices.front().scenario.currency);

  report.data.set("title", model.title)
      .set("horizon_months", model.horizon.mean())
      .set("queries_per_month", evidence.volume_of(model).mean())
      .set("scenarios", std::move(scenarios));
  if (!model.description.empty()) report.basis.push_back(model.description);
  if (const auto& account = evidence.account)
    add_input(report, account->input, account->runs, "measured run");
  add_prices(report, result.prices, prices);
  add_sampling(report, sampling);
  if (result.axes.empty()) return report;
  report.data.set("sweep", axes_data(result));
  if (result.sweep_draws < sampling.draws) {
    report.basis.push_back(
        fmt::format("The sweep has {} a point.", counted(result.sweep_draws, "draw")));
  }
  return report;
}

}  // namespace bqworth
