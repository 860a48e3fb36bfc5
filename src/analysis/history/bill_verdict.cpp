#include "analysis/history/bill_verdict.hpp"

#include <algorithm>
#include <tuple>

#include "pricing/feature.hpp"

namespace bqworth {
namespace {

// The cheapest priced scenario that `test` takes.
const PricedHistory* cheapest_where(const Bill& bill, const auto& test) {
  const PricedHistory* found = nullptr;
  for (const PricedHistory& way : bill.scenarios()) {
    if (way.is_priced() && test(way) && (found == nullptr || way.cost.value < found->cost.value))
      found = &way;
  }
  return found;
}

// An edition with a limit of its own may be too slow at any maximum.
const PricedHistory* cheaper_but_too_slow(const Bill& bill, const PricedHistory& other) {
  return cheapest_where(bill, [&](const PricedHistory& way) {
    return way.account && way.too_slow() && way.lacks.empty() &&
           way.cost.value < other.cost.value &&
           limits_of(way.account->scenario.compute).most_slots == EditionLimits().most_slots;
  });
}

BudgetCheck::Reason budget_reason(const PricedHistory& way, const History& history,
                                  MoneyPerMonth budget) {
  using enum BudgetCheck::Reason;
  if (!known(way.monthly.value)) return no_month;
  if (!history.is_representative()) return under_a_week;
  if (!way.lacks.empty()) return cannot_run;
  if (way.monthly.value > budget) return over;
  return way.without_bytes.jobs + way.without_slots.jobs > 0 ? incomplete : within;
}

}  // namespace

BillVerdict verdict_on(const Bill& bill, const History& history) {
  using enum BillVerdict::Kind;
  const auto scenarios = bill.scenarios();
  const PricedHistory& today = *std::ranges::find_if(bill.ways, &PricedHistory::is_today);
  const auto first_priced = std::ranges::find_if(scenarios, &PricedHistory::is_priced);
  const auto priced = std::ranges::count_if(scenarios, &PricedHistory::is_priced);

  BillVerdict verdict;
  verdict.lead = priced > 0 ? &*first_priced : &scenarios.front();
  if (today.is_priced() && (today.account || !bill.reservations.empty())) verdict.lead = &today;
  verdict.best_fit =
      cheapest_where(bill, [](const PricedHistory& way) { return !way.ruled_out(); });
  const PricedHistory* const fit = verdict.best_fit;
  if (fit != nullptr && !fit->may_be_much_more() && !history.cut &&
      cheaper_but_too_slow(bill, *fit) == nullptr)
    verdict.cheapest = fit;

  const bool choice = priced > 1 && fit != nullptr;
  verdict.way = choice ? fit : priced == 1 ? &*first_priced : verdict.lead;
  if (choice && !today.account && today.cost.value <= fit->cost.value) verdict.way = &today;
  const PricedHistory& way = *verdict.way;
  verdict.too_slow = cheaper_but_too_slow(bill, way);
  verdict.kind = history.cut                   ? jobs_cut
                 : way.may_lack_jobs           ? jobs_missing
                 : way.may_be_much_more()      ? figures_missing
                 : verdict.too_slow != nullptr ? maximum_too_small
                 : !choice                     ? nothing_to_compare
                 : way.is_today                ? keep
                                               : cheapest;
  const Money saving = today.cost.value - way.cost.value;
  if (!history.cut && !(saving > Money(0) ? way : today).may_be_much_more())
    verdict.saving = saving;
  verdict.sure = verdict.is_advice() && history.is_representative();
  return verdict;
}

std::vector<std::size_t> groups_by_spend(const Bill& bill, const PricedHistory& lead) {
  std::vector<std::size_t> order;
  for (std::size_t group = 0; group < bill.groups.size(); ++group) {
    const auto costs = [&](const PricedHistory& way) { return way.by_group[group] > Money(0); };
    if (bill.groups[group].totals.jobs > 0 || std::ranges::any_of(bill.ways, costs))
      order.push_back(group);
  }
  // A group whose cost is unknown may be the top spender, so it must not sink out of sight.
  std::ranges::sort(order, {}, [&](std::size_t group) {
    const Money cost = lead.by_group[group];
    return std::tuple(known(cost) ? -cost.count() : -infinity,
                      -bill.groups[group].totals.slot_ms.known_part(),
                      std::string_view(bill.groups[group].name));
  });
  return order;
}

std::vector<BudgetCheck> check_budget(const Bill& bill, const History& history,
                                      MoneyPerMonth budget) {
  std::vector<BudgetCheck> checks;
  for (const PricedHistory& way : bill.scenarios()) {
    BudgetCheck& check = checks.emplace_back();
    check.way = &way;
    check.reason = budget_reason(way, history, budget);
    if (check.reason == BudgetCheck::Reason::over) check.outcome = GateOutcome::failed;
    if (check.reason == BudgetCheck::Reason::within) check.outcome = GateOutcome::passed;
    check.withhold_pass(history.account.notes);
  }
  return checks;
}

}  // namespace bqworth
