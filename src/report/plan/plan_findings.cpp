// The sentences that open a plan: what to buy, what it binds you to, and how to split the jobs.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "pricing/capacity/commitments.hpp"
#include "report/basis.hpp"
#include "report/history/history_basis.hpp"
#include "report/plan/plan_report.hpp"

namespace bqworth {
namespace {

std::string years_of(Commitment term) {
  return counted(static_cast<std::size_t>(term_of(term).in(unit::year)), "year");
}

std::string what_it_is(const PlanView& view, const PlanCandidate& candidate) {
  return candidate.set_up ? view.described(*candidate.set_up)
                          : view.scenario(candidate.scenario).name;
}

std::string what_it_costs(const PlanView& view, const PlanCandidate& candidate) {
  const MoneyText money = view.money();
  return fmt::format(
      "{}{}{}{}", candidate.gap.jobs > 0 ? "at least " : "", money(candidate.cost),
      for_period(view.history),
      known(candidate.monthly) ? fmt::format(", or {} a month", money(candidate.monthly)) : "");
}

Finding advice(const PlanView& view) {
  const Plan& plan = view.plan;
  const PlanCandidate& best = plan.candidates[plan.best];
  Finding finding{scenario_label(plan.accounts[best.scenario]), "", {}, Tone::saving};
  const auto on_demand =
      std::ranges::find_if(plan.candidates, [](const PlanCandidate& each) { return !each.set_up; });
  if (!best.set_up) {
    finding.tone = Tone::plain;
    finding.headline = fmt::format("Pay on demand: {}.", what_it_costs(view, best));
    const auto next = std::ranges::find_if(plan.candidates, [](const PlanCandidate& each) {
      return each.set_up && each.lacks.empty();
    });
    if (next != plan.candidates.end()) {
      finding.support.push_back(fmt::format("The cheapest reservation would cost {}{}.",
                                            view.money()(next->cost),
                                            next->committed() ? ", with a commitment" : ""));
    }
    return finding;
  }
  const bool refused = on_demand != plan.candidates.end() && !on_demand->lacks.empty();
  const bool compared = on_demand != plan.candidates.end() && on_demand->cost >= best.cost;
  finding.headline =
      fmt::format("{} {}: {}.", compared || refused ? "Use" : "The cheapest reservation is",
                  what_it_is(view, best), what_it_costs(view, best));
  if (refused) {
    finding.support.emplace_back("On demand would refuse some of these jobs.");
  } else if (compared) {
    finding.support.push_back(fmt::format("That is {}{} less than on demand.",
                                          on_demand->gap.jobs > 0 ? "at least " : "",
                                          view.money()(on_demand->cost - best.cost)));
  } else if (std::ranges::any_of(plan.accounts, [](const PriceAccount& account) {
               return account.scenario.on_demand();
             })) {
    finding.tone = Tone::doubt;
    finding.support.emplace_back("On demand cannot be priced in full, and may be cheaper.");
  }
  if (plan.exceeds_quota(*best.set_up)) finding.support.push_back(quota_sentence(plan.slot_quota));
  return finding;
}

Finding wager(const PlanView& view, const SetUp& set_up, const Bet& bet, bool advised) {
  const MoneyText money = view.money();
  const bool saves = bet.saving.value > Money(0);
  const Assumption<Ratio>& growth = view.request.growth;
  Finding finding{"commitment", "", {}, advised ? Tone::plain : Tone::doubt};
  finding.headline =
      fmt::format("{} binds you to {} over {}, used or not.",
                  advised ? "It" : fmt::format("Do not buy {}. It", view.described(set_up)),
                  money(bet.obligation), years_of(set_up.reservation.commitment));
  finding.support.push_back(fmt::format(
      "{}, it {} {} against paying as you go{}.",
      growth.typed.empty() ? "If usage stays as it is" : "With yearly growth of " + growth.typed,
      saves ? "saves" : "loses", in_words(gain_or_loss(bet.saving, money, "losing")),
      known(bet.chance_of_loss) ? "; the chance of a loss is " + chance(bet.chance_of_loss) : ""));
  if (bet.break_even_fall > 0) {
    finding.support.push_back(
        fmt::format("It loses if usage falls by more than {}.", percent(bet.break_even_fall)));
  }
  return finding;
}

Finding split_advice(const PlanView& view, const Split& split) {
  std::vector<std::string> reserved;
  std::vector<std::string> others;
  for (const SplitGroup& group : split.groups) {
    (group.reserved ? reserved : others).push_back(spoken(group_name(group.name)));
  }
  const Money saving = view.plan.candidates[view.plan.best_uncommitted].cost - split.cost;
  Finding finding{
      "split", fmt::format("No split by {} was found that is cheaper.", view.split_key), {}};
  if (!split.set_up || others.empty() || !(saving > Money(0))) return finding;
  const MoneyText money = view.money();
  finding.tone = Tone::saving;
  finding.headline =
      fmt::format("Run {} on demand, and {} in a reservation: {}{}.", listed(others, "and", 4),
                  listed(reserved, "and", 4), money(split.cost), for_period(view.history));
  finding.support = {
      fmt::format("That is {} less than any one way without a commitment.", money(saving)),
      fmt::format("The reservation is {}.", view.described(*split.set_up))};
  if (view.plan.long_enough) {
    finding.support.emplace_back(
        "To weigh a commitment for it, plan its groups alone with --where.");
  }
  return finding;
}

}  // namespace

std::string PlanView::described(const SetUp& set_up) const {
  const Reservation& own = set_up.reservation;
  std::vector<std::string> parts;
  if (own.committed > 0) {
    parts.push_back(fmt::format("a baseline of {} slots committed for {}", figure(own.committed),
                                years_of(own.commitment)));
  }
  parts.push_back(fmt::format("a maximum of {} slots", figure(own.maximum)));
  if (own.fluid_scaling) parts.emplace_back("fluid scaling");
  return fmt::format("{} with {}", scenario(set_up.offer.scenario).name, listed(parts));
}

std::vector<Finding> plan_findings(const PlanView& view) {
  const Plan& plan = view.plan;
  std::vector<Finding> findings{advice(view)};
  const std::string caution = view.history.may_lack_jobs()
                                  ? "Jobs may be missing: export them all before you move."
                                  : short_history_sentence(view.history);
  if (!caution.empty()) {
    findings.front().tone = Tone::doubt;
    findings.front().support.push_back(caution);
  }
  // The commitment that is advised, or else one that looks cheapest and is not.
  for (std::size_t i = 0; i <= plan.best; ++i) {
    const PlanCandidate& each = plan.candidates[i];
    if (!each.set_up || !each.bet || (i < plan.best && plan.best != plan.best_uncommitted))
      continue;
    findings.push_back(wager(view, *each.set_up, *each.bet, i == plan.best));
    break;
  }
  if (plan.best != plan.best_uncommitted) {
    const PlanCandidate& free = plan.candidates[plan.best_uncommitted];
    findings.push_back(
        {"without one",
         fmt::format("The cheapest is {}: {}.", what_it_is(view, free), what_it_costs(view, free)),
         {}});
  }
  if (plan.split) findings.push_back(split_advice(view, *plan.split));
  return findings;
}

}  // namespace bqworth
