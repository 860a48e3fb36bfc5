#include "analysis/plan/plan.hpp"

#include "cli/common_options.hpp"
#include "cli/history_options.hpp"
#include "cli/output.hpp"
#include "input/toml/quantities.hpp"
#include "report/plan/plan_report.hpp"

namespace bqworth {
namespace {

PlanRequest plan_request(const Arguments& arguments) {
  PlanRequest request;
  if (const auto delay = arguments.setting("max-delay")) {
    request.max_delay = exact_quantity(*delay, measure::wall_clock());
    if (request.max_delay > unit::wall_second * Delay::longest_counted) {
      delay->refuse("is over a day", "Give at most 24 h");
    }
  }
  if (const auto growth = arguments.setting("growth")) {
    request.growth = {"growth", distribution_of(*growth, measure::growth()), growth->text};
  }
  return request;
}

Command::Result perform_plan(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  JobRequest jobs = history_request(invocation, "plan");
  Simulator simulator(sampling_of(arguments));
  const PricingContext pricing =
      history_pricing(invocation, {"on-demand", "standard", "enterprise", "enterprise-plus"});
  for (const Override& change : scenario_request(arguments).overrides) {
    if (!change.path.ends_with("max_slots") && !change.path.ends_with("fluid_scaling")) continue;
    change.value.refuse("is for the plan to find",
                        "Price a set-up of your own with `bqworth bill`");
  }
  const Bounds bounds = bounds_of(arguments);
  PlanRequest request = plan_request(arguments);
  const std::optional<JobKey> key = group_key(arguments, "split-by");
  if (key) jobs.keys = {*key};

  const JobTable table = read_jobs(jobs, invocation.sources);
  const History history(table, bounds);
  if (key) request.split_by = &table.required_column(*key, {"--split-by"}).cells;
  const Plan result = plan(history, request, pricing, simulator);
  return plan_report({result, request, history, key ? key->text() : ""}, pricing.prices,
                     simulator.sampling(), invocation.extras);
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
