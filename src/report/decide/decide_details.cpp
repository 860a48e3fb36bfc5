#include <fmt/core.h>

#include "core/text.hpp"
#include "report/decide/decide_report.hpp"
#include "report/decide/keys_text.hpp"
#include "report/totals.hpp"

namespace bqworth {
namespace {

bool has_decimal_prefix(const GivenFigure& figure) {
  const std::string typed = lower_case(trimmed(figure.typed));
  return figure.dimension == Bytes::dimension && typed.size() > 2 && typed.back() == 'b' &&
         typed.find_first_of("kmgtp", typed.size() - 2) == typed.size() - 2;
}

Table samples_table(const Evidence& evidence) {
  Table table{"Figures measured, as means",
              {{"Jobs"},
               {"Runs", Table::right},
               {"Slot time", Table::right},
               {"Billed", Table::right},
               {"Wall clock", Table::right}},
              {}};
  for (const Sample& sample : evidence.samples) {
    table.rows.push_back({sample.name, figure(static_cast<double>(sample.runs)),
                          shown(SlotTime(sample.slot_time.estimate.mean)),
                          shown(Bytes(sample.billed.estimate.mean)),
                          shown(WallTime(sample.elapsed.estimate.mean))});
  }
  return table;
}

Table fits_table(const Evidence& evidence) {
  Table table{"Lines fitted",
              {{"Jobs"}, {"Part"}, {"Slot time", Table::right}, {"Bytes", Table::right}},
              {}};
  for (const Sample& sample : evidence.samples) {
    if (!sample.fitted) continue;
    const LineFit& slots = sample.slot_time.line;
    const LineFit& bytes = sample.billed.line;
    table.rows.push_back({sample.name, "fixed", shown(SlotTime(slots.intercept())),
                          shown(Bytes(bytes.intercept()))});
    table.rows.push_back(
        {"", "for each one", shown(SlotTime(slots.slope.mean)), shown(Bytes(bytes.slope.mean))});
  }
  return table;
}

}  // namespace

Table lines_table(const Decided& decided) {
  const Scenario& scenario = decided.setup.scenario;
  const MoneyText money{scenario.currency};
  Table table{fmt::format("Expected costs in the first month, {}", scenario.name),
              {{"Option"},
               {"Line"},
               {"Quantity", Table::right},
               {"Unit"},
               {"Rate", Table::right},
               {"Cost", Table::right}},
              {}};
  for (const OptionResult& option : decided.result.options) {
    if (option.lacking) continue;
    std::string name = option.name;
    for (const bool once : {false, true}) {
      std::vector<const LineResult*> lines;
      std::vector<Money> costs;
      for (const LineResult& line : option.lines) {
        if ((line.kind == ItemKind::once) != once) continue;
        lines.push_back(&line);
        costs.push_back(line.cost);
      }
      const ShownSum shown = shown_sum(costs, money);
      for (std::size_t i = 0; i < lines.size(); ++i) {
        table.rows.push_back(
            {std::exchange(name, ""), lines[i]->label, figure(lines[i]->quantity.count()),
             std::string(name_of(lines[i]->unit)), money.price(lines[i]->price), shown.lines[i]});
      }
      if (!once || lines.size() > 1)
        table.rows.push_back({std::exchange(name, ""), once ? "total one-off" : "total a month", "",
                              "", "", shown.total});
    }
  }
  return table;
}

void add_figures_used(Report& report, const Model& model, const Evidence& evidence,
                      const Currency& currency) {
  Table given{"Figures given", {{"Key"}, {"As typed"}, {"Mean", Table::right}}, {}};
  std::vector<std::string> decimal;
  for (const GivenFigure& figure : model.figures) {
    const std::string mean = value_in_words(figure.distribution.mean(), figure.dimension, currency,
                                            figure.typed.find('%') != std::string::npos);
    given.rows.push_back({figure.path, figure.typed, mean});
    if (has_decimal_prefix(figure))
      add_once(decimal, fmt::format("{} is read as {}", figure.typed, mean));
  }
  for (const Table& table : {samples_table(evidence), fits_table(evidence), given}) {
    add_if_filled(report.details, table);
  }
  if (decimal.empty()) return;
  report.notes.push_back(
      {"binary-units",
       fmt::format("Sizes are binary, as in BigQuery's console: {}.", listed(decimal, "and", 2))});
}

}  // namespace bqworth
