// --budget: the monthly projection must be within an amount under every scenario.
#include <fmt/core.h>

#include "core/text.hpp"
#include "report/history/bill_report.hpp"

namespace bqworth {

std::vector<Check> budget_checks(const BillView& view, MoneyPerMonth budget) {
  std::vector<Check> checks;
  for (const PricedHistory& way : view.bill.scenarios) {
    const auto add = [&](Check::Outcome outcome, const std::string& reason) {
      checks.push_back({fmt::format("a month within {}", view.money(budget)), way.name, outcome,
                        fmt::format("Under {}, {}.", way.name, reason)});
    };
    const std::string month =
        way.at_least() ? fmt::format("at least {} a month", view.money(way.monthly.value))
                       : in_words(banded(way.monthly, view.money), " a month");
    if (!known(way.monthly.value)) {
      add(Check::Outcome::unjudged,
          "the jobs do not give a month to project. Give the period with --from and --to");
    } else if (!view.history.is_representative()) {
      add(Check::Outcome::unjudged,
          fmt::format("{} rests on under a week of jobs. Export more, or give the period with "
                      "--from and --to",
                      month));
    } else if (!way.lacks.empty()) {
      add(Check::Outcome::unjudged, "some of these jobs could not run");
    } else if (way.monthly.value > budget) {
      add(Check::Outcome::failed,
          fmt::format("{} is over the budget of {}", month, view.money(budget)));
    } else if (way.hidden.jobs + way.missing.jobs > 0) {
      add(Check::Outcome::unjudged,
          fmt::format("the cost is {}, but that leaves out {}", month,
                      counted(way.hidden.jobs + way.missing.jobs, "job")));
    } else {
      add(Check::Outcome::passed,
          fmt::format("{} is within the budget of {}", month, view.money(budget)));
    }
  }
  return checks;
}

}  // namespace bqworth
