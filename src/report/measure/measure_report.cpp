#include "report/measure/measure_report.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/figures.hpp"

namespace bqworth {
namespace {

using MeasuredItem = Measurement::Item;

std::string_view status_of(const Measurement& measurement) {
  constexpr std::array<std::string_view, 5> halts{"budget", "interrupted", "failed", "unpriced",
                                                  "service"};
  if (measurement.halt) return halts.at(static_cast<std::size_t>(measurement.halt->cause));
  return measurement.budget ? "complete" : "dry-run";
}

std::string with_bound(const Forecast& forecast, const std::string& text) {
  constexpr std::array<std::string_view, 3> words{"", "at least ", "at most "};
  if (!known(forecast.billed)) return text;
  return fmt::format("{}{}", words.at(static_cast<std::size_t>(forecast.bound)), text);
}

Table items_table(const Measurement& measurement) {
  const MoneyText money{measurement.currency};
  const bool dry = !measurement.budget;
  Table table{"", {{"Comparison"}, {"Variant"}, {dry ? "Jobs" : "Done", Table::right}}, {}};
  if (dry) table.columns.push_back({"Billed a job", Table::right});
  table.columns.push_back({dry ? "Cost" : "Spent", Table::right});
  std::string_view above;
  for (const MeasuredItem& item : measurement.items) {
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

// Empty where there is no figure.
std::string bound_id(const Forecast& forecast) {
  constexpr std::array ids{"exact", "at-least", "at-most"};
  return known(forecast.billed) ? ids.at(static_cast<std::size_t>(forecast.bound)) : "";
}

Data item_data(const MeasuredItem& item) {
  const auto filled = [](const std::string& text) { return text.empty() ? Data() : text; };
  const Forecast& forecast = item.forecast;
  return Data::object()
      .set("name", item.name)
      .set("comparison", filled(item.comparison))
      .set("purpose", id_of(item.purpose))
      .set("jobs", item.wanted)
      .set("jobs_to_do", item.to_do)
      .set("spent", item.spent)
      .set("cost_to_do", item.cost_to_do)
      .set("forecast", Data::object()
                           .set("billed_bytes", forecast.billed)
                           .set("bound", filled(bound_id(forecast)))
                           .set("measured", forecast.measured)
                           .set("script", forecast.script)
                           .set("error", filled(forecast.problem)))
      .set("error", filled(item.failure))
      .set("row_count", item.rows ? item.rows->count : Data())
      .set("fingerprint", item.rows ? item.rows->fingerprint : Data());
}

Data measurement_data(const Measurement& measurement) {
  const Outstanding left(measurement);
  Data::List items;
  for (const MeasuredItem& item : measurement.items) items.push_back(item_data(item));
  return Data::object()
      .set("status", status_of(measurement))
      .set("project", measurement.project)
      .set("location", measurement.location)
      .set("currency", measurement.currency.code)
      .set("budget", measurement.budget.value_or(Money(unknown)))
      .set("spent", measurement.spent)
      .set("spent_before", measurement.spent_before)
      .set("budget_needed", measurement.halt ? measurement.halt->needed : Money(unknown))
      .set("runs", Data::object().set("wanted", left.runs).set("done", left.runs_done))
      .set("jobs", Data::object()
                       .set("recorded", measurement.jobs)
                       .set("recorded_before", measurement.jobs_before)
                       .set("recovered", measurement.jobs_recovered)
                       .set("on_slots", measurement.jobs_on_slots)
                       .set("counted_at_cap", measurement.jobs_at_cap))
      .set("to_do", Data::object()
                        .set("jobs", left.jobs)
                        .set("cost", left.may_be_more ? Money(unknown) : left.cost)
                        .set("known_cost", left.cost)
                        .set("unknown_jobs", left.jobs_unknown))
      .set("items", std::move(items));
}

Sheet items_sheet(const Measurement& measurement) {
  Sheet sheet("Summary");
  for (const MeasuredItem& item : measurement.items) {
    sheet.add_row(measurement.currency)
        .set("comparison", item.comparison)
        .set("name", item.name)
        .set("purpose", id_of(item.purpose))
        .set_count("jobs", item.wanted)
        .set_count("jobs_to_do", item.to_do)
        .set("currency", measurement.currency.code)
        .set("spent", Entry::Kind::money, item.spent.count())
        .set("cost_to_do", Entry::Kind::money, item.cost_to_do.count())
        .set("forecast_billed_bytes", Entry::Kind::count, item.forecast.billed.count())
        .set("forecast_bound", bound_id(item.forecast))
        .set("error", item.failure);
  }
  return sheet;
}

}  // namespace

std::string item_title(const Measurement::Item& item) {
  if (item.comparison.empty()) return item.name;
  return fmt::format("{}{} / {}", item.purpose == Purpose::check ? "the check of " : "",
                     item.comparison, item.name);
}

Report measure_report(const Measurement& measurement, const PriceList& prices) {
  Report report;
  report.command = "measure";
  report.title = measurement.title;
  report.data = measurement_data(measurement);
  report.checks = row_checks(measurement);

  Section& section = report.sections.emplace_back();
  section.findings.push_back(measure_finding(measurement));
  add_if_filled(section.tables, items_table(measurement));
  report.sheets.push_back(items_sheet(measurement));
  if (measurement.halt) {
    report.checks.push_back({"measure", measurement.title, Check::Outcome::unjudged,
                             fmt::format("The suite stopped short ({}).", status_of(measurement)),
                             true});
  }

  report.notes = measure_notes(measurement);
  append(report.notes, price_notes(measurement.accounts, prices));
  report.basis.push_back(fmt::format("Project {}, in {}. Storage and the free tier are left out.",
                                     measurement.project, measurement.location));
  add_prices(report, measurement.accounts, prices);
  return report;
}

}  // namespace bqworth
