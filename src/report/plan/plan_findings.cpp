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

// "enterprise with a baseline of 300 slots committed for 3 years and a maximum of 1,100 slots"
std::string described(const Plan& plan, const PricedReservation& purchase) {
  const Reservation& own = purchase.reservation;
  std::vector<std::string> parts;
  if (own.committed > 0) {
    parts.push_back(fmt::format("a baseline of {} slots committed for {}", figure(own.committed),
                                years_of(own.commitment)));
  }
  parts.push_back(fmt::format("a maximum of {} slots", figure(own.maximum)));
  if (own.fluid_scaling) parts.emplace_back("fluid scaling");
  return fmt::format("{} with {}", plan.scenario(purchase.offer.scenario).name, listed(parts));
}

std::string what_it_is(const PlanResult& result, const PlanCandidate& candidate) {
  return candidate.purchase ? described(result.plan, *candidate.purchase)
                            : result.plan.scenario(candidate.scenario).name;
}

std::string what_it_costs(const PlanResult& result, const PlanCandidate& candidate) {
  const MoneyText money = money_of(result.plan);
  return fmt::format(
      "{}{}{}{}", candidate.gap.jobs > 0 ? "at least " : "", money(candidate.cost),
      for_period(result.history),
      known(candidate.monthly) ? fmt::format(", or {} a month", money(candidate.monthly)) : "");
}

Finding advice(const PlanResult& result) {
  using enum AgainstOnDemand;
  const Plan& plan = result.plan;
  const MoneyText money = money_of(plan);
  const PlanCandidate& best = plan.candidates[plan.best];
  const PlanCandidate& rival = plan.candidates[plan.rival.value_or(plan.best)];
  const bool advised = plan.standing == cheaper || plan.standing == refused;
  Finding finding{scenario_label(plan.accounts[best.scenario]),
                  fmt::format("{} {}: {}.", advised ? "Use" : "The cheapest reservation is",
                              what_it_is(result, best), what_it_costs(result, best)),
                  {},
                  Tone::saving};
  std::vector<std::string>& support = finding.support;
  if (plan.standing == is_best) {
    finding.tone = Tone::plain;
    finding.headline = fmt::format("Pay on demand: {}.", what_it_costs(result, best));
    if (plan.rival)
      support.push_back(fmt::format("The cheapest reservation would cost {}{}.", money(rival.cost),
                                    rival.committed() ? ", with a commitment" : ""));
  } else if (plan.standing == cheaper) {
    support.push_back(fmt::format("That is {}{} less than on demand.",
                                  rival.gap.jobs > 0 ? "at least " : "",
                                  money(rival.cost - best.cost)));
  } else if (plan.standing != not_asked) {
    support.emplace_back(plan.standing == refused
                             ? "On demand would refuse some of these jobs."
                             : "On demand cannot be priced in full, and may be cheaper.");
  }
  if (best.purchase && plan.exceeds_quota(*best.purchase))
    support.push_back(quota_sentence(plan.slot_quota));
  if (!result.history.is_representative() || result.history.may_lack_jobs())
    support.push_back(unsure_sentence(result.history));
  if (!plan.sure) finding.tone = Tone::doubt;
  return finding;
}

Finding commitment_finding(const PlanResult& result, const PricedReservation& purchase,
                           const CommitmentOutlook& outlook, bool advised) {
  const MoneyText money = money_of(result.plan);
  const bool saves = outlook.saving.value > Money(0);
  const Assumption<Ratio>& growth = result.options.growth;
  Finding finding{"commitment", "", {}, advised ? Tone::plain : Tone::doubt};
  finding.headline = fmt::format(
      "{} binds you to {} over {}, used or not.",
      advised ? "It" : fmt::format("Do not buy {}. It", described(result.plan, purchase)),
      money(outlook.obligation), years_of(purchase.reservation.commitment));
  finding.support.push_back(fmt::format(
      "{}, it {} {} against paying as you go{}.",
      growth.typed.empty() ? "If usage stays as it is" : "With yearly growth of " + growth.typed,
      saves ? "saves" : "loses", in_words(gain_or_loss(outlook.saving, money, "losing")),
      known(outlook.chance_of_loss) ? "; the chance of a loss is " + chance(outlook.chance_of_loss)
                                    : ""));
  if (outlook.break_even_fall > 0) {
    finding.support.push_back(
        fmt::format("It loses if usage falls by more than {}.", percent(outlook.break_even_fall)));
  }
  return finding;
}

Finding split_advice(const PlanResult& result, const Split& split) {
  std::vector<std::string> reserved;
  std::vector<std::string> others;
  for (const SplitGroup& group : split.groups) {
    (group.reserved ? reserved : others).push_back(spoken(group_name(group.name)));
  }
  const Money saving = result.plan.split_saving;
  Finding finding{
      "split", fmt::format("No split by {} was found that is cheaper.", result.split_by), {}};
  if (!split.purchase || saving == Money(0)) return finding;
  const MoneyText money = money_of(result.plan);
  finding.tone = Tone::saving;
  finding.headline =
      fmt::format("Run {} on demand, and {} in a reservation: {}{}.", listed(others, "and", 4),
                  listed(reserved, "and", 4), money(split.cost), for_period(result.history));
  finding.support = {
      fmt::format("That is {} less than any one way without a commitment.", money(saving)),
      fmt::format("The reservation is {}.", described(result.plan, *split.purchase))};
  if (result.plan.long_enough) {
    finding.support.emplace_back(
        "To weigh a commitment for it, plan its groups alone with --where.");
  }
  return finding;
}

}  // namespace

std::vector<Finding> plan_findings(const PlanResult& result) {
  const Plan& plan = result.plan;
  std::vector<Finding> findings{advice(result)};
  const PlanCandidate& weighed = plan.candidates[plan.commitment.value_or(plan.best)];
  if (weighed.purchase && weighed.outlook)
    findings.push_back(commitment_finding(result, *weighed.purchase, *weighed.outlook,
                                          plan.commitment == plan.best));
  if (plan.best != plan.best_uncommitted) {
    const PlanCandidate& free = plan.candidates[plan.best_uncommitted];
    findings.push_back({"without one",
                        fmt::format("The cheapest is {}: {}.", what_it_is(result, free),
                                    what_it_costs(result, free)),
                        {}});
  }
  if (plan.split) findings.push_back(split_advice(result, *plan.split));
  return findings;
}

}  // namespace bqworth
