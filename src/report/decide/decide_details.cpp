#include <fmt/core.h>

#include <set>

#include "analysis/decide/assumptions.hpp"
#include "core/text.hpp"
#include "report/decide/decide_report.hpp"
#include "report/figures.hpp"

namespace bqworth {
namespace {

Table lines_table(const ScenarioResult& result, const Scenario& scenario) {
  const MoneyText money{scenario.currency};
  Table table{fmt::format("Expected costs in the first month, {}", scenario.name),
              {{"Option"},
               {"Line"},
               {"Quantity", Table::right},
               {"Unit"},
               {"Rate", Table::right},
               {"Cost", Table::right}},
              {}};
  for (const OptionResult& option : result.options) {
    std::string name = option.name;
    const auto add_lines = [&](bool once) {
      for (const LineResult& line : option.lines) {
        if ((line.kind == ItemKind::once) != once) continue;
        table.rows.push_back({std::exchange(name, ""), line.label, figure(line.quantity.count()),
                              std::string(name_of(line.unit)), money.price(line.price),
                              money(line.cost)});
      }
    };
    add_lines(false);
    table.rows.push_back(
        {std::exchange(name, ""), "total a month", "", "", "", money(option.monthly_cost.value)});
    add_lines(true);
  }
  return table;
}

template <class Q>
std::string read_as(const Assumption<Q>& assumption) {
  if constexpr (std::is_same_v<Q, Money>) {
    return figure(assumption.mean().count());
  } else if constexpr (std::is_same_v<Q, Ratio>) {
    const bool share = assumption.typed.find('%') != std::string::npos;
    return (share ? percent : figure)(assumption.mean().count());
  } else {
    return shown(assumption.mean());
  }
}

bool has_decimal_prefix(const Assumption<Bytes>& size) {
  const std::string typed = lower_case(size.typed);
  return typed.find("ib") == std::string::npos &&
         typed.find_first_of("kmgtp", typed.size() - 2) == typed.size() - 2;
}

void add_typed_figures(Report& report, const Model& model) {
  Table table{"Figures given", {{"Key"}, {"As typed"}, {"Mean", Table::right}}, {}};
  std::set<std::string> seen;
  std::vector<std::string> decimal;
  for_each_assumption(model, [&]<class Q>(const Assumption<Q>& assumption) {
    if (!seen.insert(assumption.path).second) return;
    table.rows.push_back({assumption.path, assumption.typed, read_as(assumption)});
    if constexpr (std::is_same_v<Q, Bytes>) {
      if (!has_decimal_prefix(assumption)) return;
      add_once(decimal, fmt::format("{} is read as {}", assumption.typed, read_as(assumption)));
    }
  });
  if (!table.rows.empty()) report.details.push_back(std::move(table));
  if (decimal.empty()) return;
  report.notes.push_back(
      {"binary-units",
       fmt::format("Sizes are binary, as in BigQuery's console: {}.", listed(decimal, "and", 2))});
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

}  // namespace

void add_decide_details(Report& report, const Model& model, const Evidence& evidence,
                        const DecideResult& result) {
  for (std::size_t i = 0; i < result.scenarios.size(); ++i) {
    report.details.push_back(lines_table(result.scenarios[i], result.prices[i].scenario));
  }
  if (!evidence.samples.empty()) report.details.push_back(samples_table(evidence));
  add_typed_figures(report, model);
}

}  // namespace bqworth
