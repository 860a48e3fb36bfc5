// The checks of --require in words.
#include <fmt/core.h>

#include "report/decide/decide_report.hpp"

namespace bqworth {
namespace {

std::string reason_in_words(SavingCheck::Reason reason, const OptionResult& option,
                            double required) {
  using enum SavingCheck::Reason;
  const std::string subject = fmt::format("the chance that {} saves is ", option.name);
  switch (reason) {
    case other_rows:
      return option.name + " returns other rows";
    case unavailable:
      return option.name + " is not available";
    case unsafe:
      return option.name + " is not safe";
    case brief_volume:
      return subject + "not known, as the volume is measured from under a week";
    case figure_missing:
      return subject + "not known, as a figure is missing";
    case single_run:
      return subject + "not known, as it rests on a single run";
    case too_unlikely:
    case likely_enough:
      break;
  }
  const double saves = option.proposal->probability_saves;
  const bool close = std::abs(saves - required) < 0.01 && saves < 1;
  return fmt::format(
      "{}{}, {} the {} required", subject,
      close ? with_decimals(std::floor(saves * 1e4) / 100, "", 2) + "%" : chance(saves),
      reason == likely_enough ? "which meets" : "short of", percent(required));
}

}  // namespace

Check gate_check(const ScenarioView& view, const SavingCheck& check) {
  const SavingGate& gate = *view.whole.gate;
  const double required = gate.required.count();
  return worded(check, "saves with a chance of " + percent(required), view.scenario.name,
                reason_in_words(check.reason, view.result.options[gate.option], required));
}

}  // namespace bqworth
