// A plan's tables: the candidates, cost against delay, and the split.
#include <fmt/core.h>

#include <set>

#include "pricing/capacity/commitments.hpp"
#include "report/history/history_basis.hpp"
#include "report/ledger.hpp"
#include "report/plan/plan_report.hpp"

namespace bqworth {
namespace {

using Candidate = const PlanCandidate&;

// On demand has no slots, and nothing is committed.
Reservation settings_of(Candidate each) {
  return each.purchase ? each.purchase->reservation : Reservation();
}

const SlotAccount* slots_of(Candidate each) {
  return each.purchase ? &each.purchase->slots : nullptr;
}

Data outlook_data(Candidate each) {
  if (!each.outlook) return {};
  return Data::object()
      .set("obligation", each.outlook->obligation)
      .set("saving", data_of(each.outlook->saving))
      .set("probability_loses", each.outlook->chance_of_loss)
      .set("break_even_fall", each.outlook->break_even_fall);
}

// The text has the commitments' columns only `with_terms`.
Columns<PlanCandidate> candidate_columns(const Plan& plan, Ledger& ledger, bool with_terms) {
  const MoneyText money = money_of(plan);
  const auto is_reservation = [](Candidate each) { return each.purchase.has_value(); };
  const auto has_outlook = [](Candidate each) { return each.outlook.has_value(); };
  const auto scenario_name = [&](Candidate each) { return plan.scenario(each.scenario).name; };
  Columns<PlanCandidate> columns(money.currency);
  columns.add("name", "Way of paying", &PlanCandidate::name)
      .in_sheet_as("candidate")
      .shown_as([=](Candidate each) {
        return scenario_name(each) + (each.lacks.empty() ? "" : " (ruled out)");
      });
  columns.add("scenario", "", scenario_name);
  columns
      .add("edition", "",
           [&](Candidate each) { return info(plan.scenario(each.scenario).compute).id; })
      .not_in_sheet();
  columns.add("currency", "", [=](Candidate) { return money.currency.code; }).not_in_json();
  columns.add("best", "", [&](Candidate each) { return &each == &plan.candidates[plan.best]; })
      .not_in_json();
  columns.add("eligible", "", &PlanCandidate::eligible);
  columns.add("cost", "Cost", &PlanCandidate::cost)
      .shown_as([=](Candidate each) { return (each.gap.jobs > 0 ? "≥ " : "") + money(each.cost); })
      .worked_out_by([&](Candidate each) {
        return ledger.add(plan.scenario(each.scenario), each.name, each.lines, "total").total;
      });
  columns.add("cost_is_lower_bound", "", [](Candidate each) { return each.gap.jobs > 0; });
  columns.add("monthly_cost", "", &PlanCandidate::monthly);
  columns.add("baseline_slots", "", [](Candidate each) { return settings_of(each).baseline; })
      .not_in_sheet();
  columns.add("max_slots", "Maximum", [](Candidate each) {
    return each.purchase ? std::optional(settings_of(each).maximum) : std::nullopt;
  });
  columns.add("committed_slots", "", [](Candidate each) { return settings_of(each).committed; });
  columns.add("commitment", "",
              [](Candidate each) { return name_of(settings_of(each).commitment); });
  columns.add("fluid_scaling", "", [](Candidate each) { return settings_of(each).fluid_scaling; });
  columns
      .add("", "Scaling",
           [](Candidate each) { return settings_of(each).fluid_scaling ? "fluid" : "hold"; })
      .only_where(is_reservation);
  const auto obligation = [](Candidate each) {
    return each.outlook ? each.outlook->obligation : Money(0);
  };
  columns.add("obligation", "", obligation).not_in_json().only_where(is_reservation);
  columns.include(slot_columns("Delay"), slots_of);
  columns.add("", with_terms ? "Committed" : "", has_outlook)
      .only_where(has_outlook)
      .shown_as([](Candidate each) {
        return fmt::format("{} for {}", figure(settings_of(each).committed),
                           name_of(settings_of(each).commitment));
      });
  columns.add("", with_terms ? "Obligation" : "", obligation).only_where(has_outlook);
  columns
      .add("above_default_quota", "",
           [&](Candidate each) { return each.purchase && plan.exceeds_quota(*each.purchase); })
      .not_in_sheet();
  columns.add("term", "", outlook_data);
  return columns;
}

// Of each edition and term only the cheaper kind of scaling, and no commitment that costs more than
// the same edition without it.
std::vector<PlanCandidate> main_candidates(const Plan& plan) {
  std::vector<PlanCandidate> shown;
  std::set<std::pair<std::size_t, Commitment>> seen;
  for (Candidate each : plan.candidates) {
    const bool first = seen.emplace(each.scenario, settings_of(each).commitment).second;
    const bool pointless = each.committed() && seen.contains({each.scenario, Commitment::none});
    if (&each == &plan.candidates[plan.best] || (first && !pointless)) shown.push_back(each);
  }
  return shown;
}

Table trade_off_table(const Plan& plan) {
  using Row = const PricedReservation&;
  Columns<PricedReservation> columns(money_of(plan).currency);
  columns.add("", "Maximum", [](Row row) { return row.reservation.maximum; });
  columns.add("", "Baseline", [](Row row) { return row.reservation.baseline; });
  columns.add("", "Cost", &PricedReservation::cost);
  columns.include(slot_columns("Delay"), [](Row row) { return &row.slots; });
  columns.add("", "Longest wait", [](Row row) { return row.slots.delay.longest; })
      .shown_as([](Row row) { return wait_text(row.slots.delay.longest); });
  return columns.table(
      plan.trade_off,
      "Cost against delay on " + plan.scenario(plan.trade_off.front().offer.scenario).name);
}

Columns<SplitGroup> split_columns(const PlanResult& result) {
  using Group = const SplitGroup&;
  const Currency currency = money_of(result.plan).currency;
  Columns<SplitGroup> columns(currency);
  columns.add("name", result.split_by, &SplitGroup::name)
      .in_sheet_as("group")
      .shown_as([](Group group) { return group_name(group.name); });
  columns.add("currency", "", [=](Group) { return currency.code; }).not_in_json();
  columns.add("reserved", "", &SplitGroup::reserved);
  columns.add("", "Belongs",
              [](Group group) { return group.reserved ? "in the reservation" : "on demand"; });
  columns.add("on_demand_cost", "On demand", &SplitGroup::on_demand);
  columns.add("slot_ms", "Slot-hours", &SplitGroup::slot_time).shown_as([](Group group) {
    return slot_hours(group.slot_time);
  });
  return columns;
}

}  // namespace

void add_plan_tables(Report& report, const PlanResult& result, Extras extras) {
  constexpr std::size_t groups_in_view = 12;
  const Plan& plan = result.plan;
  Ledger ledger("candidate");
  const auto columns_for = [&](const std::vector<PlanCandidate>& rows) {
    return candidate_columns(plan, ledger, std::ranges::any_of(rows, &PlanCandidate::committed));
  };
  const Columns<PlanCandidate> candidates = columns_for(plan.candidates);
  const Columns<SplitGroup> groups = split_columns(result);

  std::vector<Table>& tables = report.sections.back().tables;
  const std::vector<PlanCandidate> main = main_candidates(plan);
  tables.push_back(columns_for(main).table(main));
  if (plan.trade_off.size() > 1) tables.push_back(trade_off_table(plan));
  if (plan.split)
    (plan.split->groups.size() > groups_in_view ? report.details : tables)
        .push_back(groups.table(plan.split->groups));
  report.details.push_back(candidates.table(plan.candidates, "The best of every kind"));

  // These reservations were not ranked, so they have only their settings and their cost.
  const Columns<PlanCandidate> settings =
      candidates.without({"eligible", "cost_is_lower_bound", "monthly_cost", "term"});
  const auto purchase_data = [&](const PricedReservation& purchase) {
    return settings.data(candidate_for(purchase, plan.scenario(purchase.offer.scenario)));
  };
  Data::List trade_off;
  std::ranges::transform(plan.trade_off, std::back_inserter(trade_off), purchase_data);
  report.data.set("currency", money_of(plan).currency.code)
      .set("max_delay_seconds", result.options.max_delay.in(unit::wall_second))
      .set("best", candidates.data(plan.candidates[plan.best]))
      .set("best_is_sure", plan.sure)
      .set("best_without_commitment", candidates.data(plan.candidates[plan.best_uncommitted]))
      .set("candidates", candidates.list(plan.candidates))
      .set("trade_off", std::move(trade_off))
      .set("split", !plan.split ? Data()
                                : Data::object()
                                      .set("cost", plan.split->cost)
                                      .set("saving", plan.split_saving)
                                      .set("reservation", plan.split->purchase
                                                              ? purchase_data(*plan.split->purchase)
                                                              : Data())
                                      .set("groups", groups.list(plan.split->groups)));

  if (!extras.sheets) return;
  report.sheets.push_back(candidates.sheet("Summary", plan.candidates));
  report.sheets.push_back(assumptions_sheet(plan.accounts, result.prices));
  report.sheets.push_back(ledger.take());
  if (!plan.split) return;
  report.tidy_sheet = report.sheets.size();
  report.sheets.push_back(groups.sheet("Split", plan.split->groups));
}

}  // namespace bqworth
