#include "report/compare/compare_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/figures.hpp"
#include "report/short_hashes.hpp"

namespace bqworth {
namespace {

Table meters_table(const Comparison& comparison) {
  const bool alone = comparison.variants.size() == 1;
  Table table{"",
              {{"Meter"},
               {"Variant"},
               {"Runs", Table::right},
               {"Mean", Table::right},
               {"Median", Table::right},
               {"p95", Table::right}},
              {}};
  if (!alone) table.columns.push_back({"Ratio", Table::right});
  const auto add_meter = [&](const char* title, auto result, auto meter, const auto& show) {
    const auto measured = [&](const VariantResult& each) { return (each.sample.*meter).runs > 0; };
    if (std::ranges::none_of(comparison.variants, measured)) return;
    for (const VariantResult& variant : comparison.variants) {
      const bool is_base = &variant == &comparison.variants.front();
      const auto& runs = variant.sample.*meter;
      const Estimate<Ratio>& ratio = (variant.*result).ratio;
      table.rows.push_back(
          {is_base ? title : "", variant.sample.name, figure(static_cast<double>(runs.runs)),
           banded((variant.*result).mean, show), show(runs.median), show(runs.p95)});
      if (alone) continue;
      const Cell shown_ratio(shown(ratio.value), banded(ratio, bare_figure).aside);
      table.rows.back().push_back(is_base ? "base" : known(ratio.value) ? shown_ratio : "none");
    }
  };
  add_meter("slot-ms", &VariantResult::slot_time, &Sample::slot_time, bare_figure);
  add_meter("billed", &VariantResult::billed, &Sample::billed, with_unit);
  add_meter("wall clock", &VariantResult::elapsed, &Sample::elapsed, with_unit);
  return table;
}

std::string title_of(const CompareResult& result) {
  if (result.comparisons.size() > 1) return counted(result.comparisons.size(), "comparison");
  const auto& [name, variants, rankings] = result.comparisons.front();
  std::vector<std::string> others;
  for (const VariantResult& variant : std::span(variants).subspan(1)) {
    others.push_back(spoken(variant.sample.name));
  }
  return fmt::format("{}{}{}{}{}", name, name.empty() ? "" : ": ", listed(others, "and", 3),
                     others.empty() ? "" : " against ", spoken(variants.front().sample.name));
}

}  // namespace

Report compare_report(const CompareResult& result, Extras extras) {
  Report report{"compare", title_of(result), {}, {}, result.notes, {}};
  for (const Comparison& comparison : result.comparisons) {
    Section& section = report.sections.emplace_back();
    if (result.comparisons.size() > 1) {
      section.heading = comparison.name.empty() ? "(no comparison named)" : comparison.name;
    }
    for (std::size_t i = 0; i < result.prices.size(); ++i) {
      const PriceAccount& account = result.prices[i];
      const bool unpriced =
          account.unpriced() && std::ranges::any_of(comparison.variants, [&](const auto& variant) {
            return !known(variant.priced[i].cost_per_run.value);
          });
      section.findings.push_back(unpriced ? unpriced_finding(account, result.price_list)
                                          : compare_finding(comparison, i, account));
    }
    section.tables = {meters_table(comparison), costs_table(comparison, result)};
    section.lead_table = 1;
    add_if_filled(section.tables, plans_table(comparison));
    if (auto chart = extras.charts ? ratios_chart(comparison) : std::nullopt)
      section.charts.push_back(std::move(*chart));
  }
  add_if_filled(report.details, ranks_table(result));
  if (std::ranges::all_of(result.comparisons,
                          [](const Comparison& each) { return each.variants.size() == 1; })) {
    report.notes.push_back({"one-variant",
                            "There is one variant, so nothing is compared. Give a file for each "
                            "variant, or name them with --by KEY."});
  }

  report.data.set("comparisons", compare_data(result));
  add_input(report, result.account.input, result.account.runs, "measured run");
  if (result.volume.given()) {
    report.data.set("runs_per_month", result.volume.mean());
    report.basis.push_back(fmt::format("Volume: {}.", result.volume.typed));
  }
  add_prices(report, result.prices, result.price_list);
  add_sampling(report, result.sampling);
  if (extras.sheets) add_compare_sheets(report, result);
  shorten_hashes(report, result.account.input);
  return report;
}

}  // namespace bqworth
