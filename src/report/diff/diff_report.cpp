#include "report/diff/diff_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "core/text.hpp"
#include "report/basis.hpp"

namespace bqworth {
namespace {

// "Cost change a run: +$6.25 on-demand, +$0.02 enterprise"
std::string diff_title(const DiffView& view) {
  if (view.result.nothing_ran) return "Cost change: none, as dbt ran no query";
  std::vector<std::string> changes;
  for (std::size_t i = 0; i < view.result.scenarios.size(); ++i) {
    const DiffTotal& total = view.result.scenarios[i].judged();
    if (!known(total.change.value)) continue;
    changes.push_back(fmt::format("{} {}{}", with_sign(view.money(i)(total.change.value)),
                                  view.scenario(i).name,
                                  view.is_complete(i) ? "" : " (incomplete)"));
  }
  if (changes.empty()) return "Cost change: not known";
  return fmt::format("Cost change{}: {}", view.period(), fmt::join(changes, ", "));
}

std::string volume_source(const DiffView& view) {
  const Volumes& volumes = view.request.volumes;
  if (volumes.measured) {
    return fmt::format("measured, over {} days before and {} after",
                       figure(view.result.covered.before.in(unit::day)),
                       figure(view.result.covered.after.in(unit::day)));
  }
  return volumes.file.empty() ? volumes.of_all.typed : "by name, from " + volumes.file;
}

}  // namespace

std::string_view name_of(ItemStatus status) {
  constexpr std::array<std::string_view, 5> names{"changed", "added", "removed", "unmeasured",
                                                  "unchanged"};
  return names.at(static_cast<std::size_t>(status));
}

std::string item_name(const DiffItem& item) {
  return item.matched.name.empty() ? "(no name)" : item.matched.name;
}

std::string with_sign(std::string amount) {
  const bool above_zero =
      amount.front() != '-' && amount.find_first_of("123456789") != std::string::npos;
  return above_zero ? amount.insert(0, 1, '+') : amount;
}

Report diff_report(const DiffView& view, Extras extras) {
  const DiffResult& result = view.result;
  Report report{"diff", diff_title(view), {}, {}, {}, {}};
  Section& section = report.sections.emplace_back();
  for (std::size_t i = 0; i < result.scenarios.size(); ++i) {
    section.findings.push_back(diff_finding(view, i));
    if (const auto& verdict = result.scenarios[i].verdict)
      report.checks.push_back(diff_check(view, i, *verdict));
    if (!extras.charts) continue;
    Chart chart = changes_chart(view, i);
    if (std::get<Bars>(chart.figure).bars.size() > 1) section.charts.push_back(std::move(chart));
  }
  add_if_filled(section.tables, changes_table(view));
  add_if_filled(report.details, meters_table(view));
  report.notes = diff_notes(view);
  append(report.notes, result.notes);

  add_diff_data(report.data, view);
  add_input(report, result.account.input, result.account.runs, "measured run");
  if (result.key) report.basis.push_back(fmt::format("Matched by {}.", result.key->text()));
  if (view.request.volumes.given())
    report.basis.push_back(fmt::format("Volume: {}.", volume_source(view)));
  add_prices(report, result.prices, view.prices);
  add_sampling(report, view.sampling);
  if (extras.sheets) add_diff_sheets(report, view);
  return report;
}

}  // namespace bqworth
