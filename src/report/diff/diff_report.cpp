#include "report/diff/diff_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/short_hashes.hpp"

namespace bqworth {
namespace {

// "Cost change a run: +$6.25 on-demand, +$0.02 enterprise"
std::string diff_title(const DiffResult& result) {
  if (result.sides.nothing_ran) return "Cost change: none, as dbt ran no query";
  std::vector<std::string> changes;
  for (std::size_t i = 0; i < result.scenarios.size(); ++i) {
    const DiffTotal& total = result.scenarios[i].judged();
    if (!known(total.change.value)) continue;
    changes.push_back(fmt::format("{} {}{}", with_sign(money_of(result, i)(total.change.value)),
                                  result.scenario(i).name,
                                  result.scenarios[i].complete ? "" : " (incomplete)"));
  }
  if (changes.empty()) return "Cost change: not known";
  return fmt::format("Cost change{}: {}", period_of(result), fmt::join(changes, ", "));
}

std::string volume_source(const DiffResult& result) {
  const Volumes& volumes = result.terms.volumes;
  if (volumes.measured) {
    return fmt::format("measured, over {} days before and {} after",
                       figure(result.covered.before.in(unit::day)),
                       figure(result.covered.after.in(unit::day)));
  }
  return volumes.file.empty() ? volumes.of_all.typed : "by name, from " + volumes.file;
}

}  // namespace

std::string_view name_of(ItemStatus status) {
  constexpr std::array<std::string_view, 5> names{"changed", "added", "removed", "unmeasured",
                                                  "unchanged"};
  return names.at(static_cast<std::size_t>(status));
}

std::string item_name(const DiffItem& item) { return item.name.empty() ? "(no name)" : item.name; }

std::string with_sign(std::string amount) {
  const bool above_zero =
      amount.front() != '-' && amount.find_first_of("123456789") != std::string::npos;
  return above_zero ? amount.insert(0, 1, '+') : amount;
}

Report diff_report(const DiffResult& result, std::size_t top, Extras extras) {
  Report report{"diff", diff_title(result), {}, {}, {}, {}};
  Section& section = report.sections.emplace_back();
  for (std::size_t i = 0; i < result.scenarios.size(); ++i) {
    section.findings.push_back(diff_finding(result, i));
    if (result.scenarios[i].check) report.checks.push_back(diff_check(result, i));
    if (!extras.charts) continue;
    Chart chart = changes_chart(result, i);
    if (std::get<Bars>(chart.figure).bars.size() > 1) section.charts.push_back(std::move(chart));
  }
  add_if_filled(section.tables, changes_table(result, top));
  add_if_filled(report.details, meters_table(result));
  report.notes = diff_notes(result);
  append(report.notes, result.notes);

  add_diff_data(report.data, result);
  add_input(report, result.sides.account.input, result.sides.account.runs, "measured run");
  if (result.sides.key)
    report.basis.push_back(fmt::format("Matched by {}.", result.sides.key->text()));
  if (result.terms.volumes.given())
    report.basis.push_back(fmt::format("Volume: {}.", volume_source(result)));
  add_prices(report, result.prices, result.price_list);
  add_sampling(report, result.terms.sampling);
  if (extras.sheets) add_diff_sheets(report, result);
  shorten_hashes(report, result.sides.account.input);
  return report;
}

}  // namespace bqworth
