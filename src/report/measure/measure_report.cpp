#include "report/measure/measure_report.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/columns.hpp"
#include "report/flags.hpp"

namespace bqworth {
namespace {

using MeasuredItem = MeasureResult::Item;

std::string_view status_of(const MeasureResult& result) {
  constexpr std::array<std::string_view, 5> halts{"budget", "interrupted", "failed", "unpriced",
                                                  "service"};
  if (result.halt) return halts.at(static_cast<std::size_t>(result.halt->cause));
  return result.budget ? "complete" : "dry-run";
}

std::string with_bound(const Forecast& forecast, const std::string& text) {
  constexpr std::array<std::string_view, 3> words{"", "at least ", "at most "};
  if (!known(forecast.billed)) return text;
  return fmt::format("{}{}", words.at(static_cast<std::size_t>(forecast.bound)), text);
}

Table items_table(const MeasureResult& result) {
  const MoneyText money{result.currency};
  const bool dry = !result.budget;
  Table table{"", {{"Comparison"}, {"Variant"}, {dry ? "Jobs" : "Done", Table::right}}, {}};
  if (dry) table.columns.push_back({"Billed a job", Table::right});
  table.columns.push_back({dry ? "Cost" : "Spent", Table::right});
  std::string_view above;
  for (const MeasuredItem& item : result.items) {
    if (dry ? item.to_do == 0 : item.wanted == 0 && item.spent == Money(0)) continue;
    std::vector<Cell>& row = table.rows.emplace_back();
    row.emplace_back(std::exchange(above, item.comparison) == item.comparison ? ""
                                                                              : item.comparison);
    row.emplace_back(item.purpose == Purpose::check ? fmt::format("check of {}", item.name)
                                                    : item.name);
    if (dry) {
      row.emplace_back(std::to_string(item.to_do));
      row.emplace_back(with_bound(item.forecast, shown(item.forecast.billed)));
      row.emplace_back(with_bound(item.forecast, money(item.cost_to_do)));
    } else {
      row.emplace_back(item.purpose == Purpose::run
                           ? fmt::format("{} of {}", item.wanted - item.to_do, item.wanted)
                           : "");
      row.emplace_back(money(item.spent));
    }
  }
  return table;
}

Columns<MeasuredItem> item_columns(const Currency& currency) {
  using Item = const MeasuredItem&;
  const auto bound = [](Item item) {
    constexpr std::array ids{"exact", "at-least", "at-most"};
    return known(item.forecast.billed) ? ids.at(static_cast<std::size_t>(item.forecast.bound)) : "";
  };
  const auto digest = [](std::string RowDigest::*part) {
    return [part](Item item) { return item.rows ? Data(*item.rows.*part) : Data(); };
  };
  Columns<MeasuredItem> columns(currency);
  const auto add_forecast = [&](const char* key, auto get) -> auto& {
    return columns.add(key, "", get).inside("forecast").not_in_sheet();
  };
  columns.add("comparison", "", &MeasuredItem::comparison).null_if_empty();
  columns.add("name", "", &MeasuredItem::name);
  columns.add("purpose", "", [](Item item) { return id_of(item.purpose); });
  columns.add("jobs", "", &MeasuredItem::wanted);
  columns.add("jobs_to_do", "", &MeasuredItem::to_do);
  columns.add("currency", "", [=](Item) { return currency.code; }).not_in_json();
  columns.add("spent", "", &MeasuredItem::spent);
  columns.add("cost_to_do", "", &MeasuredItem::cost_to_do);
  add_forecast("billed_bytes", [](Item item) {
    return item.forecast.billed;
  }).in_sheet_as("forecast_billed_bytes");
  add_forecast("bound", bound).null_if_empty().in_sheet_as("forecast_bound");
  add_forecast("measured", [](Item item) { return item.forecast.measured; });
  add_forecast("script", [](Item item) { return item.forecast.script; });
  add_forecast("error", [](Item item) { return item.forecast.problem; }).null_if_empty();
  columns.add("error", "", &MeasuredItem::failure).null_if_empty();
  columns.add("row_count", "", digest(&RowDigest::count)).not_in_sheet();
  columns.add("fingerprint", "", digest(&RowDigest::fingerprint)).not_in_sheet();
  return columns;
}

Data measure_data(const MeasureResult& result) {
  const Outstanding& left = result.left;
  return Data::object()
      .set("status", status_of(result))
      .set("project", result.project)
      .set("location", result.location)
      .set("currency", result.currency.code)
      .set("budget", result.budget.value_or(Money(unknown)))
      .set("spent", result.spent)
      .set("spent_before", result.spent_before)
      .set("budget_needed", result.halt ? result.halt->needed : Money(unknown))
      .set("runs", Data::object().set("wanted", left.runs).set("done", left.runs_done))
      .set("jobs", Data::object()
                       .set("recorded", result.jobs)
                       .set("recorded_before", result.jobs_before)
                       .set("recovered", result.jobs_recovered)
                       .set("on_slots", result.jobs_on_slots)
                       .set("counted_at_cap", result.jobs_at_cap))
      .set("to_do", Data::object()
                        .set("jobs", left.jobs)
                        .set("cost", left.may_be_more ? Money(unknown) : left.cost)
                        .set("known_cost", left.cost)
                        .set("unknown_jobs", left.jobs_unknown));
}

std::string same_rows_message(const SameRowsCheck& check) {
  if (check.comparison.empty())
    return "No comparison has two queries whose rows are to be checked.";
  std::vector<std::string> differences;
  for (const auto& [variant, rows] : check.differing) {
    const SameRowsCheck::Answer& base = check.answers.front();
    differences.push_back(
        rows.count == base.rows.count
            ? fmt::format("{} has as many rows as {}, but other ones", variant, base.variant)
            : fmt::format("{} has a row count of {} and {} of {}", variant, rows.count,
                          base.variant, base.rows.count));
  }
  if (!differences.empty())
    return fmt::format("The variants of {} differ: {}.", check.comparison, listed(differences));
  if (!check.unanswered.empty()) {
    return fmt::format("In {}, the rows of {} are not checked yet.", check.comparison,
                       listed(check.unanswered));
  }
  return fmt::format("The {} checked variants of {} return the same rows (count: {}).{}",
                     check.answers.size(), check.comparison, check.answers.front().rows.count,
                     check.doubt ? " But the input is in doubt. " + spelled(*check.doubt) : "");
}

}  // namespace

std::string item_title(const MeasureResult::Item& item) {
  if (item.comparison.empty()) return item.name;
  return fmt::format("{}{} / {}", item.purpose == Purpose::check ? "the check of " : "",
                     item.comparison, item.name);
}

Report measure_report(const MeasureResult& result) {
  const Columns<MeasuredItem> columns = item_columns(result.currency);
  Report report{"measure", result.title, {}, {}, measure_notes(result), {}};
  report.data = measure_data(result).set("items", columns.list(result.items));
  report.sheets.push_back(columns.sheet("Summary", result.items));
  report.sections.push_back({"", {measure_finding(result)}, {}});
  add_if_filled(report.sections.back().tables, items_table(result));
  for (const SameRowsCheck& check : result.row_checks) {
    report.checks.push_back({"--check-results",
                             check.comparison.empty() ? result.title : check.comparison,
                             check.outcome, same_rows_message(check)});
  }
  if (result.completion.outcome != GateOutcome::passed) {
    report.checks.push_back({"measure", result.title, result.completion.outcome,
                             fmt::format("The suite stopped short ({}).", status_of(result)),
                             true});
  }
  report.basis.push_back(fmt::format("Project {}, in {}. Storage and the free tier are left out.",
                                     result.project, result.location));
  add_prices(report, result.accounts, result.price_list);
  return report;
}

}  // namespace bqworth
