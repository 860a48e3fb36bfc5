#include "report/plan/plan_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "core/job_table.hpp"
#include "core/text.hpp"
#include "pricing/capacity/commitments.hpp"
#include "report/basis.hpp"
#include "report/history/history_basis.hpp"
#include "report/short_hashes.hpp"

namespace bqworth {
namespace {

void add_plan_notes(Report& report, const PlanResult& result) {
  const Plan& plan = result.plan;
  const PlanCandidate& best = plan.candidates[plan.best];
  const auto note_if = [&](bool applies, const char* id, std::string text) {
    if (applies) report.notes.push_back({id, std::move(text)});
  };
  for (const PlanCandidate& each : plan.candidates) {
    if (!each.lacks.empty())
      add_once(report.notes, lacking_note(result.plan.scenario(each.scenario).compute, each.lacks));
  }
  for (const std::size_t advised : {plan.best, plan.best_uncommitted})
    add_unseen_limits_note(report.notes, plan.scenario(plan.candidates[advised].scenario).compute);
  for (std::size_t i = 0; i < plan.accounts.size(); ++i) {
    const bool absent = std::ranges::count(plan.candidates, i, &PlanCandidate::scenario) == 0;
    note_if(absent && !result.plan.scenario(i).on_demand() && !plan.accounts[i].unpriced(),
            "too-slow",
            fmt::format("{} is ruled out: its largest reservation would not meet the delay.",
                        result.plan.scenario(i).name));
  }
  note_if(
      std::ranges::any_of(result.history.table.reservation.values,
                          std::not_fn(&std::string::empty)),
      "reservations-held",
      "Some of these jobs ran in a reservation. A commitment that you hold is not counted here, "
      "and is owed until it ends: see `bqworth bill --current`.");
  const auto above_quota = [&](const std::optional<PricedReservation>& purchase) {
    return purchase && plan.exceeds_quota(*purchase);
  };
  note_if(
      above_quota(best.purchase) || above_quota(plan.candidates[plan.best_uncommitted].purchase) ||
          (plan.split && above_quota(plan.split->purchase)),
      "slot-quota",
      fmt::format(
          "A maximum above {} slots in {} needs a higher quota, which Google grants on request.",
          figure(plan.slot_quota), plan.location));
  note_if(!plan.long_enough, "too-short-to-commit",
          fmt::format("No commitment is considered: that takes {} of history.",
                      shown(shortest_for_commitment)));
  note_if(
      !best.purchase && plan.outgrows_on_demand, "on-demand-slots",
      "On demand gives a project about 2,000 slots. In one project these jobs would wait longer "
      "than the limit.");
  note_if(!plan.tried_every_maximum, "maxima-thinned",
          "The smallest maxima that meet the delay were tried, and a ladder of larger ones.");
  note_if(plan.split && !plan.split->tried_all, "splits-thinned",
          "There are too many splits to try them all, so a cheaper one may exist.");
  note_if(std::ranges::any_of(plan.accounts,
                              [](const PriceAccount& account) {
                                const Scenario& scenario = account.scenario;
                                return standing_slots(scenario.reservation) > 0 ||
                                       scenario.spend.hourly > Money(0);
                              }),
          "settings-not-used",
          "A plan takes only its prices from a scenario. It starts without the baseline and "
          "commitments that the scenario has.");
  if (plan.missing.jobs > 0) report.notes.push_back(missing_load_note(plan.missing));
  add_spread_note(report, result.history);
}

}  // namespace

Report plan_report(const PlanResult& result, Extras extras) {
  const Plan& plan = result.plan;
  Report report{"plan", "How to pay for " + counted(plan.jobs, "job"), {}, {}, {}, {}};
  report.sections.emplace_back().findings = plan_findings(result);
  if (extras.charts) report.sections.back().charts = plan_charts(result);
  add_plan_tables(report, result, extras);
  add_history(report, result.history, plan.jobs);
  append(report.notes, price_notes(plan.accounts, result.prices));
  add_plan_notes(report, result);
  report.basis.push_back(
      fmt::format("Delay is the most that 95% of the work waits; the limit is {}.",
                  shown(result.options.max_delay)));
  add_prices(report, plan.accounts, result.prices);
  if (!result.options.growth.distribution.is_exact()) add_sampling(report, result.sampling);
  shorten_hashes(report, result.history.account);
  return report;
}

}  // namespace bqworth
