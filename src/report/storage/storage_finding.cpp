// Words what to do about storage billing, and which datasets get no advice.
#include <fmt/core.h>

#include <functional>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/figures.hpp"
#include "report/storage/storage_report.hpp"

namespace bqworth {
namespace {

// The datasets that pass `test`, as part of a sentence. Empty if none does.
std::string datasets_where(const StorageResult& result,
                           const std::function<bool(const DatasetCosts&)>& test) {
  std::vector<std::string> names;
  for (const DatasetCosts& each : result.datasets) {
    if (test(each)) names.push_back(spoken(each.name));
  }
  return listed(names, "and", 3);
}

Finding storage_change_finding(const StorageResult& result, const MoneyText& money) {
  std::vector<std::string> moves;
  for (const StorageBilling billing : {StorageBilling::physical, StorageBilling::logical}) {
    const std::string names = datasets_where(result, [&](const DatasetCosts& each) {
      return each.should_switch() && each.cheaper() == billing;
    });
    if (!names.empty()) moves.push_back(fmt::format("{} to {} billing", names, name_of(billing)));
  }
  Finding finding{"", moves.empty() ? "" : "Switch " + listed(moves), {}, Tone::saving};
  if (const std::string names = datasets_where(result, &DatasetCosts::should_set_window);
      result.window && !names.empty()) {
    finding.headline +=
        fmt::format("{} time travel to {} for {}", moves.empty() ? "Set" : ", and set",
                    shown(*result.window), names);
    finding.support.emplace_back("Data can be restored only within the time-travel window.");
  }
  finding.headline +=
      fmt::format(": it saves {} of {} a month.", money(result.saving), money(result.cost_today));
  if (!moves.empty())
    finding.support.emplace_back("A switch takes 24 hours, and cannot be undone for 14 days.");
  return finding;
}

Finding storage_verdict_finding(const StorageResult& result, const MoneyText& money) {
  const auto no_change = [&](std::string_view advice) -> Finding {
    return {"", fmt::format("{}, at {} a month in all.", advice, money(result.cost_today)), {}};
  };
  switch (result.verdict) {
    case StorageVerdict::change:
      return storage_change_finding(result, money);
    case StorageVerdict::window_costs_more:
      return {"",
              fmt::format("With {} of time travel and each dataset on its cheaper billing, the "
                          "cost rises from {} to {} a month.",
                          shown(result.window.value_or(Period(unknown))), money(result.cost_today),
                          money(result.best_cost)),
              {}};
    case StorageVerdict::undecided:
      return no_change("No change is sure to pay");
    case StorageVerdict::nothing_to_switch:
      return no_change("There is nothing to switch");
    case StorageVerdict::use_assumed:
      return no_change(
          fmt::format("Use {} billing", name_of(result.prices.scenario.storage_billing)));
    case StorageVerdict::keep:
      break;
  }
  return no_change("Change nothing: each dataset is on its cheaper billing");
}

void add_datasets_without_advice(Finding& finding, const StorageResult& result,
                                 const MoneyText& money) {
  const std::string undecided = datasets_where(result, &DatasetCosts::undecided);
  const std::string deleted = datasets_where(
      result, [](const DatasetCosts& each) { return each.kind == DatasetKind::deleted; });
  std::size_t hidden = 0;
  MoneyPerMonth hidden_cost(0);
  MoneyPerMonth deleted_cost(0);
  for (const DatasetCosts& each : result.datasets) {
    if (each.kind == DatasetKind::deleted) deleted_cost += each.physical_cost;
    if (each.kind != DatasetKind::hidden) continue;
    ++hidden;
    hidden_cost += each.cost_today;
  }
  if (!undecided.empty()) {
    finding.support.push_back(
        fmt::format("{} cannot be judged: clones or snapshots there could cost more after a change "
                    "than the other tables save.",
                    undecided));
  }
  if (hidden > 0) {
    finding.support.push_back(
        fmt::format("Temporary tables cost {} a month of the total, in {} whose billing cannot be "
                    "changed. Drop them when a script or session is done with them.",
                    money(hidden_cost), counted(hidden, "hidden dataset")));
  }
  if (!deleted.empty()) {
    finding.support.push_back(fmt::format(
        "There is no advice for datasets that are deleted or hold only deleted tables: {}. Under "
        "physical billing they cost {} a month, which ends by itself within 14 days.",
        deleted, money(deleted_cost)));
  }
}

}  // namespace

Finding storage_finding(const StorageResult& result) {
  const MoneyText money{result.prices.scenario.currency};
  Finding finding = storage_verdict_finding(result, money);
  finding.label = scenario_label(result.prices, "storage");
  if (result.in_doubt) {
    finding.tone = Tone::doubt;
    finding.support.insert(finding.support.begin(),
                           "This is not sure, as the export may be incomplete. See the notes.");
  }
  add_datasets_without_advice(finding, result, money);
  return finding;
}

}  // namespace bqworth
