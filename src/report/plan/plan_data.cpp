// A plan as data for programs.
#include "pricing/capacity/commitments.hpp"
#include "report/history/history_basis.hpp"
#include "report/plan/plan_report.hpp"

namespace bqworth {
namespace {

// On demand has no slots, and nothing is committed.
Data settings_data(const Scenario& scenario, Money cost, const std::optional<SetUp>& set_up) {
  const Reservation own = set_up ? set_up->reservation : Reservation();
  Data data = Data::object()
                  .set("name", candidate_name(scenario, set_up))
                  .set("cost", cost)
                  .set("edition", info(scenario.compute).id)
                  .set("baseline_slots", own.baseline)
                  .set("committed_slots", own.committed)
                  .set("commitment", name_of(own.commitment))
                  .set("max_slots", set_up ? Data(own.maximum) : Data())
                  .set("fluid_scaling", own.fluid_scaling);
  if (set_up) add_slot_data(data, set_up->slots);
  return data;
}

Data set_up_data(const PlanView& view, const SetUp& set_up) {
  return settings_data(view.scenario(set_up.offer.scenario), set_up.cost, set_up);
}

Data candidate_data(const PlanView& view, const PlanCandidate& candidate) {
  Data bet;
  if (candidate.bet) {
    bet = Data::object()
              .set("obligation", candidate.bet->obligation)
              .set("saving", data_of(candidate.bet->saving))
              .set("probability_loses", candidate.bet->chance_of_loss)
              .set("break_even_fall", candidate.bet->break_even_fall);
  }
  return settings_data(view.scenario(candidate.scenario), candidate.cost, candidate.set_up)
      .set("monthly_cost", candidate.monthly)
      .set("cost_is_lower_bound", candidate.gap.jobs > 0)
      .set("above_default_quota", candidate.set_up && view.plan.exceeds_quota(*candidate.set_up))
      .set("eligible", candidate.eligible())
      .set("term", std::move(bet));
}

Data split_data(const PlanView& view, const Split& split) {
  Data::List groups;
  for (const SplitGroup& group : split.groups) {
    groups.push_back(Data::object()
                         .set("name", group.name)
                         .set("reserved", group.reserved)
                         .set("on_demand_cost", group.on_demand)
                         .set("slot_ms", group.slot_time));
  }
  return Data::object()
      .set("cost", split.cost)
      .set("reservation", split.set_up ? set_up_data(view, *split.set_up) : Data())
      .set("groups", std::move(groups));
}

}  // namespace

std::string candidate_name(const Scenario& scenario, const std::optional<SetUp>& set_up) {
  const Reservation own = set_up ? set_up->reservation : Reservation();
  std::string name = scenario.name;
  if (own.committed > 0) name.append(", ").append(name_of(own.commitment));
  if (own.fluid_scaling) name += ", fluid";
  return name;
}

void add_plan_data(Data& data, const PlanView& view) {
  const Plan& plan = view.plan;
  Data::List candidates;
  Data::List trade_off;
  for (const PlanCandidate& each : plan.candidates)
    candidates.push_back(candidate_data(view, each));
  for (const SetUp& each : plan.trade_off) trade_off.push_back(set_up_data(view, each));
  data.set("currency", view.money().currency.code)
      .set("max_delay_seconds", view.request.max_delay.in(unit::wall_second))
      .set("best", candidates[plan.best])
      .set("best_without_commitment", candidates[plan.best_uncommitted]);
  data.set("candidates", std::move(candidates))
      .set("trade_off", std::move(trade_off))
      .set("split", plan.split ? split_data(view, *plan.split) : Data());
}

}  // namespace bqworth
