// Words what to do about storage billing, and which datasets get no advice.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/storage/storage_report.hpp"
#include "report/totals.hpp"

namespace bqworth {
namespace {

std::string no_change(const StorageResult& result) {
  const std::vector<DatasetCosts>& datasets = result.datasets;
  if (std::ranges::any_of(datasets, &DatasetCosts::undecided)) return "No change is sure to pay";
  if (std::ranges::none_of(datasets, &DatasetCosts::can_change))
    return "There is nothing to switch";
  const bool assumed = std::ranges::any_of(
      datasets, [](const DatasetCosts& each) { return each.can_change() && each.billing_assumed; });
  return assumed
             ? fmt::format("Use {} billing", billing_name(result.prices.scenario.storage_billing))
             : "Change nothing: each dataset is on its cheaper billing";
}

Finding what_to_change(const StorageResult& result, const std::vector<std::string>& names) {
  const MoneyText money{result.prices.scenario.currency};
  MoneyPerMonth today(0);
  MoneyPerMonth saving(0);
  std::vector<std::string> to_physical;
  std::vector<std::string> to_logical;
  std::vector<std::string> shortened;
  MoneyPerMonth with_window(0);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const DatasetCosts& each = result.datasets[i];
    today += each.cost_today;
    with_window += each.best_cost();
    if (!(each.saving() > MoneyPerMonth(0))) continue;
    saving += each.saving();
    const bool physical = each.cheaper() == StorageBilling::physical;
    if (each.cheaper() != each.billing)
      (physical ? to_physical : to_logical).push_back(spoken(names[i]));
    if (physical && each.window_changes) shortened.push_back(spoken(names[i]));
  }
  // The label is the scenario's, whose name says nothing of storage.
  const std::string label =
      scenario_label(result.prices).substr(result.prices.scenario.name.size());
  Finding finding{"storage" + label, "", {}};
  if (result.window && with_window > today) {
    finding.headline = fmt::format(
        "With {} of time travel and each dataset on its cheaper billing, the cost rises from {} to "
        "{} a month.",
        shown(*result.window), money(today), money(with_window));
    return finding;
  }
  if (saving == MoneyPerMonth(0)) {
    finding.headline = fmt::format("{}, at {} a month in all.", no_change(result), money(today));
    return finding;
  }
  std::vector<std::string> moves;
  if (!to_physical.empty()) moves.push_back(listed(to_physical, "and", 3) + " to physical billing");
  if (!to_logical.empty()) moves.push_back(listed(to_logical, "and", 3) + " to logical billing");
  finding.tone = Tone::saving;
  std::string action = moves.empty() ? "" : "Switch " + listed(moves);
  if (result.window && !shortened.empty()) {
    action += fmt::format("{} time travel to {} for {}", moves.empty() ? "Set" : ", and set",
                          shown(*result.window), listed(shortened, "and", 3));
    finding.support.emplace_back("Data can be restored only within the time-travel window.");
  }
  finding.headline =
      fmt::format("{}: it saves {} of {} a month.", action, money(saving), money(today));
  if (!moves.empty()) {
    finding.support.emplace_back("A switch takes 24 hours, and cannot be undone for 14 days.");
  }
  return finding;
}

void add_datasets_without_advice(Finding& finding, const StorageResult& result,
                                 const std::vector<std::string>& names) {
  const MoneyText money{result.prices.scenario.currency};
  std::vector<std::string> undecided;
  std::vector<std::string> deleted;
  std::size_t hidden = 0;
  MoneyPerMonth hidden_cost(0);
  MoneyPerMonth deleted_cost(0);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const DatasetCosts& each = result.datasets[i];
    if (each.undecided) undecided.push_back(spoken(names[i]));
    if (each.kind == DatasetKind::hidden) {
      ++hidden;
      hidden_cost += each.cost_today;
    } else if (each.kind == DatasetKind::deleted) {
      deleted.push_back(spoken(names[i]));
      deleted_cost += each.physical_cost;
    }
  }
  if (!undecided.empty()) {
    finding.support.push_back(
        fmt::format("{} cannot be judged: clones or snapshots there could cost more after a change "
                    "than the other tables save.",
                    listed(undecided, "and", 3)));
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
        listed(deleted, "and", 3), money(deleted_cost)));
  }
}

}  // namespace

Finding storage_finding(const StorageResult& result, const std::vector<std::string>& names) {
  Finding finding = what_to_change(result, names);
  if (std::ranges::count(result.account.notes, Note::Kind::doubt, &Note::kind) > 0) {
    finding.tone = Tone::doubt;
    finding.support.insert(finding.support.begin(),
                           "This is not sure, as the export may be incomplete. See the notes.");
  }
  add_datasets_without_advice(finding, result, names);
  return finding;
}

}  // namespace bqworth
