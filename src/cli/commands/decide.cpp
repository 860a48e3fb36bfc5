#include "analysis/decide/decide.hpp"

#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "input/model/model_file.hpp"
#include "report/decide/decide_report.hpp"

namespace bqworth {
namespace {

Evidence evidence_for(const Model& model, const ModelFile& file, Invocation& invocation) {
  if (model.selectors.empty()) {
    for (const OptionSpec& option : run_choice_options().options) {
      if (const auto given = invocation.arguments.setting(option.name)) {
        given->refuse("chooses jobs, but the model measures none",
                      "Remove it, or give an item such as query = { variant = \"star_join\" }");
      }
    }
    return {};
  }
  JobRequest request = job_request(invocation, file.measurements());
  request.keys = keys_needed(model);
  if (request.columns.empty()) request.columns = file.columns();
  return gather_evidence(model, read_jobs(request));
}

Command::Result perform_decide(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  if (arguments.operands().size() != 1) {
    throw InputError({}, "decide takes one model file",
                     "Start one with `bqworth init denormalise > model.toml`");
  }
  Simulator simulator(sampling_of(arguments));
  std::vector<Override> overrides;
  ScenarioRequest scenarios = scenario_request(arguments, &overrides);
  const ModelFile file(arguments.operands().front(), overrides, invocation.in);
  invocation.files_read.push_back(arguments.operands().front());
  if (scenarios.asked_for.empty()) scenarios.asked_for = file.scenarios();
  scenarios.fallback_region = file.region();
  const PricingContext pricing = pricing_of(scenarios);

  Model model = file.model(pricing.scenarios);
  model.grouping = grouping_of(arguments, model.grouping);
  const Evidence evidence = evidence_for(model, file, invocation);
  return decide_report(model, evidence, decide(model, evidence, pricing, simulator), pricing.prices,
                       simulator.sampling());
}

}  // namespace

Command decide_command() {
  return {"decide",
          "MODEL.toml",
          "Does this wide table, temp table or migration pay, and from how many queries?",
          "A model lists options, today's state first, each as a sum of costs: query, refresh, "
          "storage, monthly and once. Figures are typed or measured, and any may be a range. "
          "The default scenarios are on-demand and enterprise.",
          {"bqworth init denormalise > model.toml",
           "bqworth decide model.toml --set 'option.wide table.refresh.every=6 hours'"},
          {pricing_options(), sampling_options(), run_choice_options(), output_options()},
          perform_decide};
}

}  // namespace bqworth
