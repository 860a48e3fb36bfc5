#include "engine/plan.hpp"

#include "cli/common_options.hpp"
#include "cli/history_options.hpp"
#include "cli/output.hpp"
#include "input/toml/quantities.hpp"
#include "report/plan/plan_report.hpp"

namespace bqworth {
namespace {

Command::Result perform_plan(Invocation& invocation) {
  PlanRequest request{history_request(invocation, "plan", "split-by")};
  if (const auto delay = invocation.arguments.setting("max-delay")) {
    request.options.max_delay = exact_quantity(*delay, measure::wall_clock());
    if (request.options.max_delay > unit::wall_second * Delay::longest_counted)
      delay->refuse("is over a day", "Give at most 24 h");
  }
  if (const auto growth = invocation.arguments.setting("growth"))
    request.options.growth = {"growth", distribution_of(*growth, measure::growth()), growth->text};
  return plan_report(answer(request, invocation.sources), invocation.extras);
}

}  // namespace

Command plan_command() {
  return {"plan",
          "JOBS...",
          "Which edition, baseline, commitment and maximum should we buy?",
          "JOBS are as for `bill`, from one location. It replays them under each set-up, and takes "
          "the cheapest that keeps within the delay. A commitment needs 28 days of history. "
          "Scenarios give the prices; the defaults are on-demand and the three editions.",
          {"bqworth plan jobs.csv --max-delay '30 s' --growth '-20% to 40%'",
           "bqworth plan jobs.csv --split-by project_id"},
          {{"Plan",
            {{"max-delay", "TIME", "the most that 95% of the work may wait (default: 10 s)"},
             {"growth", "PERCENT", "of usage in a year, to weigh a commitment; it may be a range"},
             {"split-by", "KEY", "find which groups belong on demand and which in a reservation"}}},
           history_options(),
           pricing_options(),
           sampling_options(),
           output_options()},
          perform_plan};
}

}  // namespace bqworth
