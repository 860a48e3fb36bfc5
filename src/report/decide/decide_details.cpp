// The typed and the measured figures that a decision rests on.
#include <fmt/core.h>

#include "core/text.hpp"
#include "report/decide/decide_report.hpp"

namespace bqworth {
namespace {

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

void add_figures_used(Report& report, const ScenarioView& view) {
  const Evidence& evidence = view.whole.evidence;
  Table given{"Figures given", {{"Key"}, {"As typed"}, {"Mean", Table::right}}, {}};
  std::vector<std::string> decimal;
  for (const GivenFigure& figure : view.whole.model.figures) {
    const std::string mean =
        value_in_words(figure.distribution.mean(), figure.dimension, view.money,
                       figure.notation == GivenFigure::Notation::percent);
    given.rows.push_back({figure.path, figure.typed, mean});
    if (figure.notation == GivenFigure::Notation::decimal_size)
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
