// A decision's tables as columns, and its JSON.
#include <array>

#include "report/decide/decide_report.hpp"
#include "report/more_runs_text.hpp"
#include "report/totals.hpp"

namespace bqworth {
namespace {

std::optional<std::string_view> pays_name(std::optional<Pays> pays) {
  constexpr std::array<std::string_view, 4> names{"above", "below", "always", "never"};
  if (!pays) return std::nullopt;
  return names.at(static_cast<std::size_t>(*pays));
}

Data option_data(const ScenarioView& view, std::optional<std::size_t> option) {
  return option ? Data(view.name(*option)) : Data();
}

const char* best_flag(std::optional<std::size_t> best, std::size_t option) {
  return !best ? "" : best == option ? "true" : "false";
}

Columns<LineResult> line_columns(const Currency& currency) {
  static constexpr std::array kinds{"query", "refresh", "storage", "monthly", "once"};
  using Line = const LineResult&;
  Columns<LineResult> columns(currency);
  columns.add("name", "Line", &LineResult::label);
  columns.add("kind", "", [](Line line) { return kinds.at(static_cast<std::size_t>(line.kind)); });
  columns.add("quantity", "Quantity", [](Line line) { return line.quantity.count(); });
  columns.add("unit", "Unit", [](Line line) { return name_of(line.unit); });
  columns.add("rate", "Rate", [](Line line) { return UnitPrice{line.price}; });
  columns.add("cost", "Cost", &LineResult::cost);
  return columns;
}

Columns<Driver> driver_columns(const Currency& currency) {
  Columns<Driver> columns(currency);
  columns.add("name", "Input", &Driver::stream);
  columns.add("share", "Variance", &Driver::share).shown_as([](const Driver& driver) {
    return chance(driver.share);
  });
  columns.add("at_low", "If it is low", [](const Driver& driver) { return Money(driver.at_low); });
  columns.add("at_high", "If it is high",
              [](const Driver& driver) { return Money(driver.at_high); });
  return columns;
}

Columns<MonthResult> month_columns(const Currency& currency) {
  Columns<MonthResult> columns(currency);
  columns.add("month", "Month", &MonthResult::number);
  columns.add("saving", "Saving", &MonthResult::saving);
  columns.add("so_far", "So far", &MonthResult::so_far);
  return columns;
}

// A table of `rows_of(option)` for each option, whose name stands before the first of its rows.
template <class Row>
Table by_option(const ScenarioView& view, const std::string& caption, const Columns<Row>& columns,
                const auto& rows_of) {
  Table table = columns.table(std::vector<Row>(), caption + ", " + view.scenario.name);
  table.columns.insert(table.columns.begin(), {"Option"});
  for (const OptionResult& option : view.result.options) {
    std::string name = option.name;
    for (std::vector<Cell>& row : rows_of(option)) {
      row.insert(row.begin(), std::exchange(name, ""));
      table.rows.push_back(std::move(row));
    }
  }
  return table;
}

// Options whose saving is not known have no rows.
template <class Row>
Table by_proposal(const ScenarioView& view, const std::string& caption, const Columns<Row>& columns,
                  std::vector<Row> Proposal::*rows) {
  return by_option(view, caption, columns, [&](const OptionResult& option) {
    const bool shown = option.proposal && known(option.proposal->net_present_value.value);
    return columns.table(shown ? (*option.proposal).*rows : std::vector<Row>()).rows;
  });
}

Data break_even_data(const Proposal& proposal) {
  const BreakEven& even = proposal.break_even;
  return Data::object()
      .set("queries_per_refresh", data_of(even.per_refresh))
      .set("pays_per_refresh", typed::data(pays_name(even.pays_per_refresh)))
      .set("queries_per_month", data_of(even.per_month))
      .set("pays", typed::data(pays_name(even.pays)))
      .set("probability_never", even.probability_never);
}

Estimate<Ratio> in_hours(const Estimate<WallTimePerMonth>& time) {
  const auto hours = [](WallTimePerMonth each) {
    return Ratio((each * unit::month).in(unit::wall_hour));
  };
  return {hours(time.value), hours(time.low), hours(time.high)};
}

Data flips_data(const ScenarioView& view) {
  Data::List flips;
  for (const Flip& flip : view.result.flips) {
    Data::List changes;
    std::size_t below = flip.lowest;
    for (const auto& [at, above] : flip.changes) {
      changes.push_back(Data::object()
                            .set("at", at)
                            .set("below", view.name(below))
                            .set("above", view.name(above)));
      below = above;
    }
    flips.push_back(Data::object()
                        .set("key", flip.path)
                        .set("unit", base_unit_of(flip.dimension))
                        .set("now", flip.now)
                        .set("changes", std::move(changes)));
  }
  return flips;
}

Data sweep_data(const ScenarioView& view) {
  const Columns<SweepRow> columns = sweep_columns(view.whole.axes);
  Data::List points;
  for (const SweepPoint& point : view.result.sweep) {
    Data::List options;
    for (std::size_t i = 0; i < point.options.size(); ++i)
      options.push_back(columns.data({view, point, i}));
    points.push_back(Data::object()
                         .set("values", Data::List(point.values.begin(), point.values.end()))
                         .set("best", option_data(view, point.best))
                         .set("options", std::move(options)));
  }
  return points;
}

Data verdict_data(const ScenarioView& view) {
  constexpr std::array actions{"switch", "keep", "unclear", "unknown"};
  const DecideVerdict& verdict = view.result.verdict;
  return Data::object()
      .set("action", actions.at(static_cast<std::size_t>(verdict.action)))
      .set("option", option_data(view, verdict.option))
      .set("confidence", verdict.confidence);
}

// The columns with which a sheet's rows start.
template <class Row>
Columns<Row> scenario_columns() {
  Columns<Row> columns([](const Row& row) { return row.view.scenario.currency; });
  columns.add("scenario", "", [](const Row& row) { return row.view.scenario.name; }).not_in_json();
  columns.add("currency", "", [](const Row& row) { return row.view.scenario.currency.code; })
      .not_in_json();
  return columns;
}

// These are blank in the row of today's state.
void add_proposal_columns(Columns<OptionRow>& columns) {
  using Row = const OptionRow&;
  const auto add = [&](const char* key, auto get) -> auto& {
    return columns.add(key, "", [get](Row row) { return std::invoke(get, *row.result().proposal); })
        .only_where([](Row row) { return row.option > 0; });
  };
  using Of = const Proposal&;
  add("net_present_value", &Proposal::net_present_value)
      .worked_out_by(&OptionRow::net_present_value);
  add("probability_saves", [](Of each) { return Share{each.probability_saves}; });
  add("pays", [](Of each) { return pays_name(each.break_even.pays).value_or(""); }).not_in_json();
  add("break_even_queries_per_month", [](Of each) {
    return each.break_even.per_month;
  }).not_in_json();
  add("payback_months", &Proposal::payback);
  add("break_even_queries_per_refresh", [](Of each) {
    const BreakEven& even = each.break_even;
    return even.pays_per_refresh ? std::optional(even.per_refresh) : std::nullopt;
  }).not_in_json();
  add("break_even", break_even_data).not_in_sheet();
  add("monthly_saving", &Proposal::monthly_saving).not_in_sheet();
  add("queries_to_repay", &Proposal::queries_to_repay).not_in_sheet();
  add("missing", &Proposal::gaps).not_in_sheet();
  add("drivers", [](Of each) { return driver_columns({}).list(each.drivers); }).not_in_sheet();
  add("more_runs", [](Of each) { return data_of(each.more_runs); }).not_in_sheet();
  add("waiting_hours_saved", [](Of each) { return in_hours(each.waiting_saved); }).not_in_sheet();
  add("waiting_value", &Proposal::waiting_value).not_in_sheet();
  add("cash_flow", [](Of each) {
    return month_columns({}).list(each.months);
  }).only_where([](Row row) { return row.option > 0 && row.view.whole.parts.cash_flow; });
}

}  // namespace

Columns<OptionRow> option_columns() {
  using Row = const OptionRow&;
  Columns<OptionRow> columns = scenario_columns<OptionRow>();
  columns.add("name", "", [](Row row) { return row.result().name; }).in_sheet_as("option");
  columns.add("best", "", [](Row row) { return best_flag(row.view.result.best, row.option); })
      .not_in_json();
  columns.add("available", "", [](Row row) { return !row.result().lacking; }).not_in_sheet();
  columns.add("safe", "", [](Row row) { return !row.result().unsafe; }).not_in_sheet();
  columns.add("monthly_cost", "", [](Row row) { return row.result().monthly_cost; })
      .worked_out_by(&OptionRow::monthly_cost);
  columns.add("one_off_cost", "", [](Row row) { return Money(row.one_off_cost.value()); })
      .worked_out_by(&OptionRow::one_off_cost)
      .not_in_json();
  columns.add("lines", "", [](Row row) { return line_columns({}).list(row.result().lines); });
  columns.add("once_lines", "",
              [](Row row) { return line_columns({}).list(row.result().once_lines); });
  add_proposal_columns(columns);
  const auto collision = [](Row row) {
    return row.view.whole.model.options[row.option].collision_chance.mean();
  };
  columns.add("collision_probability", "", collision)
      .not_in_sheet()
      .only_where([collision](Row row) { return known(collision(row)); });
  return columns;
}

Columns<SweepRow> sweep_columns(const std::vector<SweepAxis>& axes) {
  using Row = const SweepRow&;
  Columns<SweepRow> columns = scenario_columns<SweepRow>();
  for (std::size_t i = 0; i < axes.size(); ++i)
    columns.add(axes[i].key, "", [i](Row row) { return row.point.values[i]; }).not_in_json();
  const auto costs = [](Row row) { return row.point.options[row.option]; };
  columns.add("name", "", [](Row row) { return row.view.name(row.option); }).in_sheet_as("option");
  columns.add("best", "", [](Row row) { return best_flag(row.point.best, row.option); })
      .not_in_json();
  columns.add("monthly_cost", "", [=](Row row) { return costs(row).monthly_cost; });
  columns.add("net_present_value", "", [=](Row row) { return costs(row).net_present_value; });
  columns.add("safe", "", [=](Row row) { return !costs(row).unsafe; }).not_in_sheet();
  return columns;
}

Table lines_table(const ScenarioView& view) {
  const Columns<LineResult> columns = line_columns(view.scenario.currency);
  // The costs are rounded so that they add up to their total.
  const auto with_total = [&](const std::vector<LineResult>& lines, const char* total) {
    std::vector<Money> costs;
    costs.reserve(lines.size());
    for (const LineResult& line : lines) costs.push_back(line.cost);
    const ShownSum sum = shown_sum(costs, view.money);
    auto rows = columns.table(lines).rows;
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].back() = sum.lines[i];
    rows.push_back({total, "", "", "", sum.total});
    return rows;
  };
  return by_option(view, "Expected costs in the first month", columns, [&](const auto& option) {
    auto rows = with_total(option.lines, "total a month");
    const auto once = with_total(option.once_lines, "total one-off");
    rows.insert(rows.end(), once.begin(), once.end() - (option.once_lines.size() > 1 ? 0 : 1));
    if (option.lacking) rows.clear();
    return rows;
  });
}

Table drivers_table(const ScenarioView& view) {
  return by_proposal(view, "What drives the net saving", driver_columns(view.scenario.currency),
                     &Proposal::drivers);
}

Table cash_flow_table(const ScenarioView& view) {
  if (!view.whole.parts.cash_flow) return {};
  return by_proposal(view, "Saving month by month, undiscounted",
                     month_columns(view.scenario.currency), &Proposal::months);
}

Data decide_data(const ScenarioView& view) {
  const ScenarioResult& result = view.result;
  std::vector<OptionRow> options;
  for (std::size_t i = 0; i < result.options.size(); ++i) options.push_back({view, i});
  Data data = Data::object();
  data.set("name", view.scenario.name)
      .set("currency", view.scenario.currency.code)
      .set("unpriced", view.account.keys_to_set(view.whole.price_list))
      .set("verdict", verdict_data(view))
      .set("best", option_data(view, result.best))
      .set("options", option_columns().list(options))
      .set("flips", flips_data(view))
      .set("slot_hours_per_tib", result.slot_hours_per_tib);
  if (const auto& elsewhere = result.elsewhere) {
    data.set("best_alone", option_data(view, elsewhere->alone))
        .set("best_prepaid", option_data(view, elsewhere->prepaid));
  }
  if (!result.sweep.empty()) data.set("sweep", sweep_data(view));
  return data;
}

}  // namespace bqworth
