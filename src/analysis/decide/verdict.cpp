#include "analysis/decide/verdict.hpp"

#include "analysis/decide/decide.hpp"

namespace bqworth {
namespace {

DecideVerdict::Reason reason_from_saving(const OptionResult& option, bool volume_is_brief) {
  using enum DecideVerdict::Reason;
  constexpr double likely = 0.8;
  constexpr double under_evens = 0.45;
  const auto [value, low, high] = option.proposal->net_present_value;
  const double chance = option.proposal->probability_saves;
  const Money zero(0);
  if (value == zero && !(low < high)) return tie;
  if (!known(low)) return volume_is_brief ? brief_volume : too_few_runs;
  if (option.unsafe && value > zero) return unsafe;
  if (low > zero) return saves;
  if (high <= zero && value <= zero) return loses;
  if (chance >= likely && value > zero) return probably_saves;
  if (chance <= 1 - likely && value < zero) return probably_loses;
  return value > zero && chance < under_evens ? gamble : toss_up;
}

SavingCheck saving_check(const OptionResult& option, Ratio required, bool volume_is_brief) {
  using enum GateOutcome;
  using enum SavingCheck::Reason;
  const Proposal& proposal = *option.proposal;
  if (option.other_rows) return {{failed}, other_rows};
  if (option.lacking) return {{failed}, unavailable};
  if (option.unsafe) return {{failed}, unsafe};
  if (volume_is_brief) return {{unjudged}, brief_volume};
  if (!known(proposal.probability_saves))
    return {{unjudged}, known(proposal.net_present_value.value) ? single_run : figure_missing};
  if (proposal.probability_saves < required.count()) return {{failed}, too_unlikely};
  return {{passed}, likely_enough};
}

}  // namespace

DecideVerdict verdict_on(const ScenarioResult& result, const Notes& notes, bool volume_is_brief) {
  using Action = DecideVerdict::Action;
  using enum DecideVerdict::Reason;
  constexpr std::size_t today = 0;
  if (!result.best) return {figure_missing, Action::not_known};
  if (!result.front_runner) return {no_alternative, Action::keep, today};

  const OptionResult& option = result.options[*result.front_runner];
  const Estimate<Money>& value = option.proposal->net_present_value;
  const double chance = value.low < value.high ? option.proposal->probability_saves : unknown;
  const DecideVerdict::Reason reason = reason_from_saving(option, volume_is_brief);
  if (reason == saves || reason == probably_saves) {
    const auto doubt = std::ranges::find(notes, Note::Kind::doubt, &Note::kind);
    if (doubt != notes.end()) return {doubted, Action::unclear, std::nullopt, unknown, *doubt};
    return {reason, reason == saves ? Action::change : Action::unclear, result.front_runner,
            chance};
  }
  if (reason == tie || reason == loses) return {reason, Action::keep, today, 1 - chance};
  if (reason == probably_loses) return {reason, Action::unclear, today, 1 - chance};
  return {reason, Action::unclear};
}

SavingGate saving_gate(const DecideResult& result, Ratio required) {
  SavingGate nearest{required, 0, {}};
  std::tuple<bool, bool, double> nearest_rank;
  for (std::size_t option = 1; option < result.model.options.size(); ++option) {
    std::vector<SavingCheck> checks;
    double least_chance = 1;
    for (const ScenarioResult& scenario : result.scenarios) {
      const OptionResult& each = scenario.options[option];
      checks.push_back(saving_check(each, required, result.evidence.volume_is_brief));
      least_chance = std::min(least_chance,
                              each.lacking || each.unsafe ? -1 : each.proposal->probability_saves);
    }
    const GateOutcome outcome = outcome_of(checks);
    const std::tuple rank(outcome == GateOutcome::passed, outcome != GateOutcome::failed,
                          least_chance);
    if (option > 1 && rank <= nearest_rank) continue;
    nearest_rank = rank;
    nearest = {required, option, std::move(checks)};
  }
  for (SavingCheck& check : nearest.checks) {
    check.withhold_pass(result.notes);
    if (result.evidence.account) check.withhold_pass(result.evidence.account->input.notes);
  }
  return nearest;
}

}  // namespace bqworth
