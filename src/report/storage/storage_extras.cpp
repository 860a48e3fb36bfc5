// Storage costs as a chart and as a workbook.
#include "report/figures.hpp"
#include "report/ledger.hpp"
#include "report/storage/storage_report.hpp"

namespace bqworth {

Chart storage_chart(const StorageResult& result, const std::vector<std::string>& names) {
  constexpr std::size_t most_datasets = 6;
  const MoneyText money{result.prices.scenario.currency};
  Bars bars{money_axis("Cost a month", money), {"logical billing", "physical billing"}};
  for (std::size_t i = 0; i < std::min(names.size(), most_datasets); ++i) {
    const DatasetCosts& each = result.datasets[i];
    for (const auto& [billing, cost] : {std::pair(StorageBilling::logical, each.logical_cost),
                                        {StorageBilling::physical, each.physical_cost}}) {
      bars.bars.push_back({names[i] + ", " + billing_name(billing),
                           money(cost) + (billing == each.billing ? " today" : ""),
                           {{0, cost.count(), static_cast<std::size_t>(billing)}}});
    }
  }
  return {"Each billing, dataset by dataset", "The largest savings come first.", std::move(bars)};
}

void add_storage_sheets(Report& report, const StorageResult& result,
                        const std::vector<std::string>& names, const PriceList& prices) {
  using enum Entry::Kind;
  const Scenario& scenario = result.prices.scenario;
  Sheet summary("Summary");
  Ledger ledger("dataset");
  for (std::size_t i = 0; i < names.size(); ++i) {
    const DatasetCosts& each = result.datasets[i];
    const Term logical =
        ledger.add(scenario, names[i], each.logical_lines, "total a month, logical").total;
    const Term physical =
        ledger.add(scenario, names[i], each.physical_lines, "total a month, physical").total;
    const Term& today = each.billing == StorageBilling::logical ? logical : physical;
    const Term& best = each.cheaper() == StorageBilling::logical ? logical : physical;
    summary.add_row(scenario.currency)
        .set("dataset", names[i])
        .set("currency", scenario.currency.code)
        .set("billing", billing_name(each.billing))
        .set("cheaper", billing_name(each.cheaper()))
        .set("logical_cost", money, logical.standing_for(each.logical_cost.count()))
        .set("physical_cost", money, physical.standing_for(each.physical_cost.count()))
        .set("current_cost", money, today.standing_for(each.cost_today.count()))
        .set("saving", money, (today - best).standing_for(std::max(each.saving().count(), 0.0)))
        .set("logical_bytes", count, each.logical.count())
        .set("physical_bytes", count, each.physical.count())
        .set("compression", number, each.compression.count())
        .set("break_even_compression", number, each.flips_at.count());
  }
  report.sheets = {std::move(summary), assumptions_sheet({result.prices}, prices), ledger.take()};
}

}  // namespace bqworth
