// A comparison as a chart and as a workbook.
#include <fmt/core.h>

#include "report/compare/compare_report.hpp"
#include "report/figures.hpp"
#include "report/ledger.hpp"

namespace bqworth {

std::optional<Chart> ratios_chart(const Comparison& comparison) {
  constexpr std::size_t most_variants = 10;
  const std::string& base = comparison.variants.front().sample.name;
  Bars bars{{fmt::format("Ratio to {} (logarithmic)", base),
             [](double ratio) { return shown(Ratio(ratio)); }, Axis::Scale::logarithmic},
            {},
            {},
            Marker{1, "the same"}};
  const std::size_t count = std::min(comparison.variants.size() - 1, most_variants);
  for (const VariantResult& variant : std::span(comparison.variants).subspan(1, count)) {
    for (const auto& [meter, ratio] : {std::pair("slot time", &variant.slot_time.ratio),
                                       {"billed bytes", &variant.billed.ratio},
                                       {"wall clock", &variant.elapsed.ratio}}) {
      if (!known(ratio->value)) continue;
      bars.bars.push_back({count > 1 ? fmt::format("{}, {}", meter, variant.sample.name) : meter,
                           in_words({shown(ratio->value), banded(*ratio, bare_figure).aside}),
                           {},
                           ratio->value > Ratio(0) ? ratio->value.count() : unknown,
                           ratio->low.count(),
                           ratio->high.count()});
    }
  }
  if (bars.bars.empty()) return std::nullopt;
  return Chart{fmt::format("{} against {}",
                           count > 1 ? "Each variant" : comparison.variants[1].sample.name, base),
               "Left of the upright line it uses less. A band that crosses that line is unclear.",
               std::move(bars)};
}

void add_compare_sheets(Report& report, const CompareResult& result) {
  using enum Entry::Kind;
  Sheet summary("Summary");
  Sheet assumptions("Assumptions");
  Ledger ledger("variant");
  Term runs = unknown;
  if (result.volume.given()) {
    add_assumption(assumptions, "volume", result.volume.typed, unknown, "runs a month")
        .set("mean", factor, result.volume.mean().count());
    runs = assumptions.cell("mean");
  }
  for (const auto& [name, variants, rankings] : result.comparisons) {
    for (std::size_t i = 0; i < result.prices.size(); ++i) {
      const Scenario& scenario = result.prices[i].scenario;
      Term base = unknown;
      for (const VariantResult& variant : variants) {
        const PricedVariant& priced = variant.priced[i];
        const bool is_base = &variant == &variants.front();
        const Term cost =
            ledger.add(scenario, variant_label(name, variant.sample.name), {priced.line}, "").total;
        if (is_base) base = cost;
        summary.add_row(scenario.currency)
            .set("comparison", name)
            .set("scenario", scenario.name)
            .set("currency", scenario.currency.code)
            .set("variant", variant.sample.name)
            .set("verdict", is_base ? "base" : name_of(priced.verdict))
            .set_count("runs", variant.sample.runs)
            .set("cost_per_run", money, priced.cost_per_run, cost)
            .set("saving_per_run", money, priced.saving_per_run, base - cost);
        if (result.volume.given()) {
          summary.set("cost_per_month", money, priced.cost_per_month, cost * runs)
              .set("saving_per_month", money, priced.saving_per_month, (base - cost) * runs);
        }
        summary.set("slot_ms", count, variant.slot_time.mean)
            .set("billed_bytes", count, variant.billed.mean)
            .set("elapsed_ms", count, variant.elapsed.mean)
            .set("slot_ms_ratio", number, variant.slot_time.ratio)
            .set("billed_bytes_ratio", number, variant.billed.ratio)
            .set("elapsed_ms_ratio", number, variant.elapsed.ratio);
      }
    }
  }
  add_price_rows(assumptions, result.prices, result.price_list);
  report.sheets = {std::move(summary), std::move(assumptions), ledger.take()};
}

}  // namespace bqworth
