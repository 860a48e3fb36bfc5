#include "report/plan/plan_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "core/text.hpp"
#include "pricing/capacity/commitments.hpp"
#include "report/basis.hpp"
#include "report/history/history_basis.hpp"

namespace bqworth {
namespace {

std::vector<Cell> candidate_row(const PlanView& view, const PlanCandidate& each) {
  const MoneyText money = view.money();
  const bool ruled_out = !each.lacks.empty();
  std::vector<Cell> row{view.scenario(each.scenario).name + (ruled_out ? " (ruled out)" : ""),
                        (each.gap.jobs > 0 ? "≥ " : "") + money(each.cost)};
  if (each.set_up) {
    const Reservation& own = each.set_up->reservation;
    row.insert(row.end(), {figure(own.maximum), own.fluid_scaling ? "fluid" : "hold",
                           wait_text(each.set_up->slots.delay.p95)});
    if (each.bet) {
      row.insert(row.end(),
                 {fmt::format("{} for {}", figure(own.committed), name_of(own.commitment)),
                  money(each.bet->obligation)});
    }
  }
  return row;
}

// Unless `all`: of each edition and term only the cheaper kind of scaling, and no commitment that
// costs more than the same edition without it.
Table candidates_table(const PlanView& view, bool all) {
  const Plan& plan = view.plan;
  Table table{all ? "The best of every kind" : "",
              {{"Way of paying"},
               {"Cost", Table::right},
               {"Maximum", Table::right},
               {"Scaling"},
               {"Delay", Table::right}},
              {}};
  std::set<std::pair<std::size_t, Commitment>> seen;
  bool any_committed = false;
  for (std::size_t i = 0; i < plan.candidates.size(); ++i) {
    const PlanCandidate& each = plan.candidates[i];
    const Commitment term = each.set_up ? each.set_up->reservation.commitment : Commitment::none;
    const bool first = seen.emplace(each.scenario, term).second;
    const bool pointless = each.committed() && seen.contains({each.scenario, Commitment::none});
    if (!all && i != plan.best && (!first || pointless)) continue;
    any_committed = any_committed || each.committed();
    table.rows.push_back(candidate_row(view, each));
  }
  if (any_committed) {
    table.columns.insert(table.columns.end(),
                         {{"Committed", Table::right}, {"Obligation", Table::right}});
  }
  for (std::vector<Cell>& row : table.rows) row.resize(table.columns.size());
  return table;
}

Table trade_off_table(const PlanView& view) {
  const std::vector<SetUp>& rows = view.plan.trade_off;
  Table table{"Cost against delay on " + view.scenario(rows.front().offer.scenario).name,
              {{"Maximum", Table::right},
               {"Baseline", Table::right},
               {"Cost", Table::right},
               {"Delay", Table::right},
               {"Longest wait", Table::right}},
              {}};
  for (const SetUp& each : rows) {
    table.rows.push_back({figure(each.reservation.maximum), figure(each.reservation.baseline),
                          view.money()(each.cost), wait_text(each.slots.delay.p95),
                          wait_text(each.slots.delay.longest)});
  }
  return table;
}

Table split_table(const PlanView& view, const Split& split) {
  Table table{
      "",
      {{view.split_key}, {"Belongs"}, {"On demand", Table::right}, {"Slot-hours", Table::right}},
      {}};
  for (const SplitGroup& group : split.groups) {
    table.rows.push_back({group_name(group.name),
                          group.reserved ? "in the reservation" : "on demand",
                          view.money()(group.on_demand), slot_hours(group.slot_time)});
  }
  return table;
}

void add_plan_notes(Report& report, const PlanView& view) {
  const Plan& plan = view.plan;
  const PlanCandidate& best = plan.candidates[plan.best];
  const auto note_if = [&](bool applies, const char* id, std::string text) {
    if (applies) report.notes.push_back({id, std::move(text)});
  };
  for (const PlanCandidate& each : plan.candidates) {
    if (!each.lacks.empty())
      add_once(report.notes, lacking_note(view.scenario(each.scenario).compute, each.lacks));
  }
  const auto is_standard = [&](std::size_t index) {
    return view.scenario(plan.candidates[index].scenario).compute == Rate::standard;
  };
  if (is_standard(plan.best) || is_standard(plan.best_uncommitted)) {
    report.notes.push_back(standard_limits_note());
  }
  for (std::size_t i = 0; i < plan.accounts.size(); ++i) {
    const bool absent = std::ranges::count(plan.candidates, i, &PlanCandidate::scenario) == 0;
    note_if(absent && !view.scenario(i).on_demand() && !plan.accounts[i].unpriced(), "too-slow",
            fmt::format("{} is ruled out: its largest reservation would not meet the delay.",
                        view.scenario(i).name));
  }
  note_if(
      std::ranges::any_of(view.history.table.reservation.values, std::not_fn(&std::string::empty)),
      "reservations-held",
      "Some of these jobs ran in a reservation. A commitment that you hold is not counted here, "
      "and is owed until it ends: see `bqworth bill --current`.");
  const auto above_quota = [&](const std::optional<SetUp>& set_up) {
    return set_up && plan.exceeds_quota(*set_up);
  };
  note_if(
      above_quota(best.set_up) || above_quota(plan.candidates[plan.best_uncommitted].set_up) ||
          (plan.split && above_quota(plan.split->set_up)),
      "slot-quota",
      fmt::format(
          "A maximum above {} slots in {} needs a higher quota, which Google grants on request.",
          figure(plan.slot_quota), plan.location));
  note_if(!plan.long_enough, "too-short-to-commit",
          fmt::format("No commitment is considered: that takes {} of history.",
                      shown(shortest_for_commitment)));
  note_if(
      !best.set_up && plan.outgrows_on_demand, "on-demand-slots",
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
  add_spread_note(report, view.history);
}

}  // namespace

Report plan_report(const PlanView& view, const PriceList& prices, const Sampling& sampling,
                   Extras extras) {
  constexpr std::size_t groups_in_view = 12;
  const Plan& plan = view.plan;
  Report report{"plan", "How to pay for " + counted(plan.jobs, "job"), {}, {}, {}, {}};
  Section& section = report.sections.emplace_back();
  section.findings = plan_findings(view);
  section.tables.push_back(candidates_table(view, false));
  if (plan.trade_off.size() > 1) section.tables.push_back(trade_off_table(view));
  if (plan.split) {
    (plan.split->groups.size() > groups_in_view ? report.details : section.tables)
        .push_back(split_table(view, *plan.split));
  }
  report.details.push_back(candidates_table(view, true));

  if (extras.charts) section.charts = plan_charts(view);
  if (extras.sheets) add_plan_sheets(report, view, prices);
  add_plan_data(report.data, view);
  add_history(report, view.history, plan.jobs);
  append(report.notes, price_notes(plan.accounts, prices));
  add_plan_notes(report, view);
  report.basis.push_back(
      fmt::format("Delay is the most that 95% of the work waits; the limit is {}.",
                  shown(view.request.max_delay)));
  add_prices(report, plan.accounts, prices);
  if (!view.request.growth.distribution.is_exact()) add_sampling(report, sampling);
  return report;
}

}  // namespace bqworth
