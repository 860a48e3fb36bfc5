#include <array>

#include "report/compare/compare_report.hpp"
#include "report/more_runs_text.hpp"

namespace bqworth {
namespace {

template <class Q>
Data meter_data(const MeterResult<Q>& result, const MeterSummary<Q>& meter) {
  return data_of(result.mean).set("median", meter.median).set("p95", meter.p95);
}

Data rows_data(RowMatch match) {
  constexpr std::array<std::string_view, 5> names{"", "unchecked", "same", "check-failed",
                                                  "different"};
  return match == RowMatch::no_checks ? Data() : names.at(static_cast<std::size_t>(match));
}

Data variant_data(const VariantResult& variant, const VariantResult& base,
                  const CompareResult& result) {
  const auto by_scenario = [&](const auto& value_of) {
    Data data = Data::object();
    for (std::size_t i = 0; i < variant.priced.size(); ++i) {
      data.set(result.prices[i].scenario.name, value_of(variant.priced[i]));
    }
    return data;
  };
  const auto estimates = [&](auto member) {
    return by_scenario([&](const PricedVariant& priced) { return data_of(priced.*member); });
  };

  const Sample& sample = variant.sample;
  Data data = Data::object();
  data.set("name", sample.name)
      .set("runs", sample.runs)
      .set("shared_passes", sample.shared_passes)
      .set("slot_ms", meter_data(variant.slot_time, sample.slot_time))
      .set("billed_bytes", meter_data(variant.billed, sample.billed))
      .set("elapsed_ms", meter_data(variant.elapsed, sample.elapsed))
      .set("cost_per_run", estimates(&PricedVariant::cost_per_run));
  if (result.volume.given()) data.set("cost_per_month", estimates(&PricedVariant::cost_per_month));
  data.set("plan", plan_data(variant.plan));
  if (&variant == &base) return data;

  data.set("ratio", Data::object()
                        .set("slot_ms", data_of(variant.slot_time.ratio))
                        .set("billed_bytes", data_of(variant.billed.ratio))
                        .set("elapsed_ms", data_of(variant.elapsed.ratio)))
      .set("saving_per_run", estimates(&PricedVariant::saving_per_run));
  if (result.volume.given()) {
    data.set("saving_per_month", estimates(&PricedVariant::saving_per_month));
  }
  data.set("verdict",
           by_scenario([](const PricedVariant& priced) { return name_of(priced.verdict); }))
      .set("more_runs",
           by_scenario([](const PricedVariant& priced) { return data_of(priced.more_runs); }))
      .set("saving_alone",
           by_scenario([](const PricedVariant& priced) { return priced.saving_alone; }))
      .set("rows", rows_data(variant.rows.match))
      .set("evidence", evidence_data(variant));
  return data;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"cheaper", "costlier", "same", "unclear"};
  return names.at(static_cast<std::size_t>(verdict));
}

Data compare_data(const CompareResult& result) {
  Data::List comparisons;
  for (const Comparison& comparison : result.comparisons) {
    Data::List variants;
    for (const VariantResult& variant : comparison.variants) {
      variants.push_back(variant_data(variant, comparison.variants.front(), result));
    }
    comparisons.push_back(
        Data::object().set("name", comparison.name).set("variants", std::move(variants)));
  }
  return comparisons;
}

}  // namespace bqworth
