// The supporting evidence of a comparison: ranks and plans.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "report/compare/compare_report.hpp"
#include "report/figures.hpp"

namespace bqworth {
namespace {

std::string_view name_of(Likeness likeness) {
  constexpr std::array<std::string_view, 4> names{"", "identical", "different", "not comparable"};
  return names.at(static_cast<std::size_t>(likeness));
}

Data likeness_data(Likeness likeness) {
  return likeness == Likeness::no_plans ? Data() : name_of(likeness);
}

std::string p_text(double p_value) {
  if (!known(p_value)) return "";
  return p_value < 0.001 ? "under 0.001" : fmt::format("{:.3f}", p_value);
}

}  // namespace

Table ranks_table(const CompareResult& result) {
  Table table{"Evidence from ranks, which the verdict does not use",
              {{"Variant"},
               {"Slot time, ratio of medians", Table::right},
               {"p", Table::right},
               {"Wall clock, ratio of medians", Table::right},
               {"p", Table::right}},
              {}};
  for (const auto& [name, variants, rankings] : result.comparisons) {
    for (const VariantResult& variant : std::span(variants).subspan(1)) {
      const auto& [slot_time, billed, elapsed] = variant.ranks;
      table.rows.push_back({variant_label(name, variant.sample.name), shown(slot_time.median_ratio),
                            p_text(slot_time.p_value), shown(elapsed.median_ratio),
                            p_text(elapsed.p_value)});
    }
  }
  return table;
}

Table plans_table(const Comparison& comparison) {
  Table table{
      "", {{"Variant"}, {"Stages"}, {"Records"}, {"Read", Table::right}, {"Modal plan"}}, {}};
  bool any = false;
  for (const VariantResult& variant : comparison.variants) {
    const PlanSummary& plan = variant.plan;
    const auto against_base = [&](Likeness likeness) {
      return std::string(&variant == &comparison.variants.front() ? "base" : name_of(likeness));
    };
    any = any || plan.stages.runs > 0;
    table.rows.push_back(
        {variant.sample.name, against_base(variant.stages), against_base(variant.records),
         figure(plan.records_read()),
         plan.stages.runs == 0
             ? Cell("none")
             : Cell(fmt::format("{}", fmt::join(plan.stage_names(), ", ")),
                    fmt::format("{} of {} runs", plan.stages.runs, variant.sample.runs))});
  }
  if (!any) table.rows.clear();
  return table;
}

Data plan_data(const PlanSummary& plan) {
  if (plan.stages.runs == 0) return {};
  return Data::object()
      .set("stages", plan.stage_names())
      .set("runs", plan.stages.runs)
      .set("records_read", plan.records_read());
}

Data evidence_data(const VariantResult& variant) {
  const auto by_meter = [&](auto member) {
    return Data::object()
        .set("slot_ms", variant.ranks.slot_time.*member)
        .set("billed_bytes", variant.ranks.billed.*member)
        .set("elapsed_ms", variant.ranks.elapsed.*member);
  };
  return Data::object()
      .set("median_ratio", by_meter(&RankEvidence::median_ratio))
      .set("p_value", by_meter(&RankEvidence::p_value))
      .set("stages", likeness_data(variant.stages))
      .set("records", likeness_data(variant.records));
}

}  // namespace bqworth
