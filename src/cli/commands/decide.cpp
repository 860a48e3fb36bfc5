#include "analysis/decide/decide.hpp"

#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "input/checked_jobs.hpp"
#include "input/model/model_file.hpp"
#include "input/model/sweep_option.hpp"
#include "input/scenario/load_history.hpp"
#include "input/scenario/price_file.hpp"
#include "input/toml/quantities.hpp"
#include "report/decide/decide_report.hpp"

namespace bqworth {
namespace {

struct Decision {
  ModelFile file;
  std::vector<Scenario> scenarios;
  Model model;
};

// `more` is applied after the command line's own overrides.
Decision decision_of(const ModelFile& original, const Arguments& arguments,
                     const std::vector<Override>& more, Sources& sources) {
  std::vector<Override> overrides;
  ScenarioRequest request = scenario_request(arguments, &overrides);
  for (const Override& change : more)
    (concerns_scenarios(change) ? request.overrides : overrides).push_back(change);
  Decision decision{original.with(overrides), {}, {}};
  if (request.asked_for.empty()) request.asked_for = decision.file.scenarios();
  request.fallback_region = decision.file.region();
  decision.scenarios = load_scenarios(request, sources);
  decision.model = decision.file.model(decision.scenarios);
  decision.model.grouping = grouping_of(arguments, decision.model.grouping);
  return decision;
}

std::vector<GivenFigure> figures_of(const Decision& decision) {
  std::vector<GivenFigure> figures = decision.model.figures;
  for (const Scenario& scenario : decision.scenarios)
    figures.insert(figures.end(), scenario.figures.begin(), scenario.figures.end());
  return figures;
}

Evidence evidence_for(const Decision& decision, Invocation& invocation) {
  const Model& model = decision.model;
  if (model.selectors.empty()) {
    for (const OptionSpec& option : run_choice_options().options) {
      if (const auto given = invocation.arguments.setting(option.name)) {
        given->refuse("chooses jobs, but the model measures none",
                      "Remove it, or give an item such as query = { variant = \"star_join\" }");
      }
    }
    return {};
  }
  JobRequest request =
      job_choice(invocation.arguments, decision.file.measurements(invocation.sources)).request();
  request.keys = keys_needed(model);
  request.details.times = model.measured_volume.has_value();
  if (request.columns.empty()) request.columns = decision.file.columns();
  request.details.processed = true;
  for (const JobSelector& selector : model.selectors) {
    if (selector.fit) request.numeric_keys.push_back(*selector.fit);
  }
  CheckedJobs read = read_checked_jobs(request, invocation.sources);
  return gather_evidence(model, std::move(read.jobs), read.checks);
}

std::optional<Ratio> required_chance(const Arguments& arguments,
                                     const std::vector<Scenario>& scenarios) {
  const std::optional<Setting> required = arguments.setting("require");
  if (!required) return std::nullopt;
  require_named_scenarios(*required, scenarios);
  const Ratio chance = exact_quantity(*required, measure::share());
  if (chance == Ratio(0)) required->refuse("would let anything pass", "Give a chance such as 90%");
  return chance;
}

Command::Result perform_decide(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  if (arguments.operands().size() != 1) {
    throw InputError({}, "decide takes one model file",
                     "Start one with `bqworth init denormalise > model.toml`");
  }
  Simulator simulator(sampling_of(arguments));
  const ModelFile file(arguments.operands().front(), invocation.sources);
  const Decision decision = decision_of(file, arguments, {}, invocation.sources);
  const SweepOptions sweeps = read_sweeps(
      arguments.settings("sweep"),
      [&](const std::vector<Override>& more) {
        return figures_of(decision_of(file, arguments, more, invocation.sources));
      },
      decision.model.options.size() * decision.scenarios.size());
  const std::optional<Ratio> required = required_chance(arguments, decision.scenarios);
  DecideRequest request{
      arguments.has("cash-flow"), {}, invocation.extras.charts, invocation.extras.sheets};
  if (!sweeps.axes.empty()) {
    Decision swept = decision_of(file, arguments, sweeps.first_ends, invocation.sources);
    request.sweep = {sweeps.axes, std::move(swept.model), std::move(swept.scenarios)};
  }

  PricingContext pricing{builtin_price_list(), decision.scenarios};
  load_histories(pricing.scenarios, invocation.sources);
  load_histories(request.sweep.scenarios, invocation.sources);
  const Evidence evidence = evidence_for(decision, invocation);
  const DecideResult result = decide(decision.model, evidence, pricing, simulator, request);
  Report report = decide_report(decision.model, evidence, result, pricing.prices,
                                simulator.sampling(), invocation.extras);
  if (required) report.checks = required_saving_checks(result, *required);
  return report;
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
