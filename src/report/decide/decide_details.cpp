#include <fmt/core.h>

#include "core/text.hpp"
#include "report/decide/decide_report.hpp"
#include "report/totals.hpp"

namespace bqworth {
namespace {

bool has_decimal_prefix(const GivenFigure& figure) {
  const std::string typed = lower_case(trimmed(figure.typed));
  return figure.dimension == Bytes::dimension && typed.size() > 2 && typed.back() == 'b' &&
         typed.find_first_of("kmgtp", typed.size() - 2) == typed.size() - 2;
}

Table samples_table(const Evidence& evidence) {
  Columns<Sample> columns;
  columns.add("", "Jobs", &Sample::name);
  columns.add("", "Runs", &Sample::runs);
  columns.add("", "Slot time", [](const Sample& sample) { return sample.slot_time.mean(); });
  columns.add("", "Billed", [](const Sample& sample) { return sample.billed.mean(); });
  columns.add("", "Wall clock", [](const Sample& sample) { return sample.elapsed.mean(); });
  return columns.table(evidence.samples, "Figures measured, as means");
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

Table lines_table(const ScenarioView& view) {
  Table table{fmt::format("Expected costs in the first month, {}", view.scenario.name),
              {{"Option"},
               {"Line"},
               {"Quantity", Table::right},
               {"Unit"},
               {"Rate", Table::right},
               {"Cost", Table::right}},
              {}};
  for (const OptionResult& option : view.result.options) {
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
      const ShownSum shown = shown_sum(costs, view.money);
      for (std::size_t i = 0; i < lines.size(); ++i) {
        table.rows.push_back({std::exchange(name, ""), lines[i]->label,
                              figure(lines[i]->quantity.count()),
                              std::string(name_of(lines[i]->unit)),
                              view.money.price(lines[i]->price), shown.lines[i]});
      }
      if (!once || lines.size() > 1)
        table.rows.push_back({std::exchange(name, ""), once ? "total one-off" : "total a month", "",
                              "", "", shown.total});
    }
  }
  return table;
}

void add_figures_used(Report& report, const ScenarioView& view) {
  const Evidence& evidence = view.whole.evidence;
  Table given{"Figures given", {{"Key"}, {"As typed"}, {"Mean", Table::right}}, {}};
  std::vector<std::string> decimal;
  for (const GivenFigure& figure : view.whole.model.figures) {
    const std::string mean =
        value_in_words(figure.distribution.mean(), figure.dimension, view.money,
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
