// --require: one proposal must be likely enough to save money under every scenario.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/decide/decide_report.hpp"
#include "report/figures.hpp"

namespace bqworth {
namespace {

// One option under one scenario.
Check option_check(const OptionResult& option, const std::string& scenario, Ratio required,
                   bool volume_is_brief) {
  Check check{fmt::format("saves with a chance of {}", percent(required.count())), scenario,
              Check::Outcome::failed, ""};
  const double saves = option.proposal ? option.proposal->probability_saves : unknown;
  std::string reason;
  if (option.other_rows) {
    reason = fmt::format("{} returns other rows", option.name);
  } else if (option.lacking || option.unsafe) {
    reason = fmt::format("{} is not {}", option.name, option.lacking ? "available" : "safe");
  } else if (volume_is_brief) {
    check.outcome = Check::Outcome::unjudged;
    reason = fmt::format(
        "the chance that {} saves is not known, as the volume is measured from under a week",
        option.name);
  } else if (!known(saves)) {
    check.outcome = Check::Outcome::unjudged;
    reason = fmt::format("the chance that {} saves is not known, as {}", option.name,
                         option.proposal && known(option.proposal->net_present_value.value)
                             ? "it rests on a single run"
                             : "a figure is missing");
  } else {
    const bool enough = saves >= required.count();
    if (enough) check.outcome = Check::Outcome::passed;
    const bool close = std::abs(saves - required.count()) < 0.01 && saves < 1;
    reason = fmt::format(
        "the chance that {} saves is {}, {} the {} required", option.name,
        close ? with_decimals(std::floor(saves * 1e4) / 100, "", 2) + "%" : chance(saves),
        enough ? "which meets" : "short of", percent(required.count()));
  }
  check.message = fmt::format("Under {}, {}.", scenario, reason);
  return check;
}

}  // namespace

std::vector<Check> required_saving_checks(const DecideResult& result, Ratio required) {
  // The option that comes nearest speaks for the model.
  std::vector<Check> nearest;
  std::pair<int, double> highest{-1, 0};
  for (std::size_t option = 1; option < result.scenarios.front().options.size(); ++option) {
    std::vector<Check> checks;
    double least = 1;
    for (std::size_t i = 0; i < result.scenarios.size(); ++i) {
      const OptionResult& each = result.scenarios[i].options[option];
      checks.push_back(
          option_check(each, result.prices[i].scenario.name, required, result.volume_is_brief));
      if (each.proposal)
        least =
            std::min(least, each.lacking || each.unsafe ? -1 : each.proposal->probability_saves);
    }
    const Check::Outcome outcome = outcome_of(checks);
    const std::pair rank(outcome == Check::Outcome::passed     ? 2
                         : outcome == Check::Outcome::unjudged ? 1
                                                               : 0,
                         least);
    if (rank <= highest) continue;
    highest = rank;
    nearest = std::move(checks);
  }
  return nearest;
}

}  // namespace bqworth
