// A comparison as a chart.
#include <fmt/core.h>

#include "report/compare/compare_report.hpp"
#include "report/figures.hpp"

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

}  // namespace bqworth
