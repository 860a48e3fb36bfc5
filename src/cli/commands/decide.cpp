#include "engine/decide.hpp"

#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "report/decide/decide_report.hpp"

namespace bqworth {
namespace {

Command::Result perform_decide(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  if (arguments.operands().size() != 1) {
    throw InputError({}, "decide takes one model file",
                     "Start one with `bqworth init denormalise > model.toml`");
  }
  DecideRequest request{arguments.operands().front(), {}};
  request.sampling = sampling_of(arguments);
  request.scenarios = scenario_request(arguments, &request.overrides);
  request.jobs = job_choice(arguments, {});
  request.grouping = grouping_of(arguments);
  request.sweeps = arguments.settings("sweep");
  request.required_chance = arguments.setting("require");
  request.parts = {arguments.has("cash-flow"), invocation.extras.charts, invocation.extras.sheets};
  return decide_report(answer(request, invocation.sources), invocation.extras);
}

}  // namespace

Command decide_command() {
  return {"decide",
          "MODEL.toml",
          "Does this wide table, view or migration pay, and from how many queries?",
          "A model lists options, today's state first, each as a sum of costs: query, refresh, "
          "storage, monthly and once. Figures are typed or measured, and any may be a range. "
          "The default scenarios are on-demand and enterprise.",
          {"bqworth init denormalise > model.toml",
           "bqworth decide model.toml --set 'option.wide table.refresh.every=6 hours'",
           "bqworth decide model.toml --sweep 'workload.queries=100..1100 / month'"},
          {{"What if",
            {{"sweep", "KEY=FROM..TO[:N]",
              "cost and best option at N values (default: 11); one or two keys",
              OptionSpec::Count::many},
             {"cash-flow", "", "add the saving month by month"},
             {"require", "PERCENT",
              "exit with 1 unless one proposal is this likely to save under every scenario"}}},
           pricing_options(),
           sampling_options(),
           run_choice_options(),
           output_options()},
          perform_decide};
}

}  // namespace bqworth
