#include "report/decide/decide_report.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "report/basis.hpp"

namespace bqworth {
namespace {

Cell break_even_cell(const ScenarioView& view, const Proposal& proposal) {
  const ShownBreakEven text = shown_break_even(view, proposal);
  if (!text.pays) return "unknown";
  if (text.pays == Pays::never) return {"never", text.probability_never < 0.99 ? "on average" : ""};
  if (text.pays == Pays::always)
    return {"always", text.probability_never > 0.01 ? "on average" : ""};
  return {fmt::format("{} {} {}", text.pays == Pays::above ? "above" : "below", text.count().text,
                      text.unit()),
          text.count().aside};
}

void add_summary_rows(Table& table, const ScenarioView& view) {
  for (const OptionResult& option : view.result.options) {
    const std::optional<Proposal>& proposal = option.proposal;
    const bool weighed = proposal && !option.lacking;
    table.rows.push_back(
        {proposal ? "" : view.scenario.name, option.name,
         option.lacking ? "not available" : banded(option.monthly_cost, view.money),
         weighed ? banded(proposal->net_present_value, view.money) : "",
         option.other_rows ? "other rows"
         : weighed         ? break_even_cell(view, *proposal)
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

Report decide_report(const DecideResult& result, Extras extras) {
  const Model& model = result.model;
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
  std::vector<ScenarioView> views;
  for (std::size_t i = 0; i < result.scenarios.size(); ++i) {
    const ScenarioView& view =
        views.emplace_back(ScenarioView{result, result.scenarios[i], result.prices[i]});
    section.findings.push_back(decide_finding(view));
    if (!view.account.unpriced()) add_summary_rows(section.tables.front(), view);
    add_if_filled(section.tables, sweep_table(view));
    add_if_filled(section.tables, cash_flow_table(view));
    add_if_filled(report.details, lines_table(view));
    add_if_filled(report.details, drivers_table(view));
    add_if_filled(report.details, flips_table(view));
    for (Chart& chart : decide_charts(view, extras)) section.charts.push_back(std::move(chart));
    scenarios.push_back(decide_data(view));
    if (result.gate) report.checks.push_back(gate_check(view, result.gate->checks[i]));
  }
  if (auto chart = break_even_chart(views); chart && section.tables.size() == 1)
    section.charts.insert(section.charts.begin(), std::move(*chart));
  if (extras.sheets) add_decide_sheets(report, views);
  add_figures_used(report, views.front());

  report.data.set("title", model.title)
      .set("horizon_months", model.horizon.mean())
      .set("queries_per_month", views.front().volume().mean())
      .set("scenarios", std::move(scenarios));
  if (!model.description.empty()) report.basis.push_back(model.description);
  if (const auto& account = result.evidence.account)
    add_input(report, account->input, account->runs, "measured run");
  add_prices(report, result.prices, result.price_list);
  add_sampling(report, result.sampling);
  if (result.axes.empty()) return report;
  report.data.set("sweep", axes_data(result));
  if (result.sweep_draws < result.sampling.draws) {
    report.basis.push_back(
        fmt::format("The sweep has {} a point.", counted(result.sweep_draws, "draw")));
  }
  return report;
}

}  // namespace bqworth
