#include "engine/decide.hpp"

#include "input/checked_jobs.hpp"
#include "input/model/model_file.hpp"
#include "input/model/sweep_option.hpp"
#include "input/scenario/load_history.hpp"
#include "input/scenario/price_file.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {
namespace {

struct LoadedModel {
  ModelFile file;  // with the overrides applied
  std::vector<Scenario> scenarios = {};
  Model model = {};

  std::vector<GivenFigure> figures() const {
    std::vector<GivenFigure> all = model.figures;
    for (const Scenario& scenario : scenarios)
      all.insert(all.end(), scenario.figures.begin(), scenario.figures.end());
    return all;
  }
};

// `more` is applied after the request's own overrides.
LoadedModel load_model(const ModelFile& file, DecideRequest request,
                       const std::vector<Override>& more, Sources& sources) {
  for (const Override& change : more)
    (concerns_scenarios(change) ? request.scenarios.overrides : request.overrides)
        .push_back(change);
  LoadedModel loaded{file.with(request.overrides)};
  if (request.scenarios.asked_for.empty()) request.scenarios.asked_for = loaded.file.scenarios();
  request.scenarios.fallback_region = loaded.file.region();
  loaded.scenarios = load_scenarios(request.scenarios, sources);
  loaded.model = loaded.file.model(loaded.scenarios);
  for (const auto key : {&Grouping::by, &Grouping::within, &Grouping::pass}) {
    if (request.grouping.*key) loaded.model.grouping.*key = request.grouping.*key;
  }
  return loaded;
}

void refuse_choice_of_jobs(const DecideRequest& request) {
  const auto refuse_if = [](bool given, Parameter parameter) {
    if (!given) return;
    throw InputError(Origin::of(parameter), "it chooses jobs, but the model measures none",
                     "Remove it, or give an item such as query = { variant = \"star_join\" }");
  };
  refuse_if(!request.jobs.filters.empty(), Parameter::where);
  refuse_if(request.grouping.by.has_value(), Parameter::by);
  refuse_if(request.grouping.within.has_value(), Parameter::within);
  refuse_if(request.grouping.pass.has_value(), Parameter::pass);
  refuse_if(!request.jobs.columns.empty(), Parameter::column);
}

Evidence read_evidence(const LoadedModel& loaded, const DecideRequest& request, Sources& sources) {
  const Model& model = loaded.model;
  if (model.selectors.empty()) {
    refuse_choice_of_jobs(request);
    return {};
  }
  JobRequest jobs = request.jobs.request();
  jobs.paths = loaded.file.measurements(sources);
  if (jobs.columns.empty()) jobs.columns = loaded.file.columns();
  jobs.keys = keys_needed(model);
  jobs.details.times = model.measured_volume.has_value();
  jobs.details.processed = true;
  for (const JobSelector& selector : model.selectors) {
    if (selector.fit) jobs.numeric_keys.push_back(*selector.fit);
  }
  CheckedJobs read = read_checked_jobs(jobs, sources);
  return gather_evidence(model, std::move(read.jobs), read.checks);
}

Ratio chance_to_require(const Setting& required, const std::vector<Scenario>& scenarios) {
  require_named_scenarios(required, scenarios);
  const Ratio chance = exact_quantity(required, measure::share());
  if (chance == Ratio(0)) required.refuse("would let anything pass", "Give a chance such as 90%");
  return chance;
}

}  // namespace

DecideResult answer(const DecideRequest& request, Sources& sources) {
  const ModelFile file(request.model_path, sources);
  const auto load_with = [&](const std::vector<Override>& more) {
    return load_model(file, request, more, sources);
  };
  const LoadedModel loaded = load_with({});
  const SweepOptions sweeps = read_sweeps(
      request.sweeps, [&](const std::vector<Override>& more) { return load_with(more).figures(); },
      loaded.model.options.size() * loaded.scenarios.size());
  const Ratio required = request.required_chance
                             ? chance_to_require(*request.required_chance, loaded.scenarios)
                             : Ratio(unknown);
  SweepRequest swept;
  if (!sweeps.axes.empty()) {
    LoadedModel with_keys = load_with(sweeps.first_ends);
    swept = {sweeps.axes, std::move(with_keys.model), std::move(with_keys.scenarios)};
  }

  PricingContext pricing{builtin_price_list(), loaded.scenarios};
  load_histories(pricing.scenarios, sources);
  load_histories(swept.scenarios, sources);
  Simulator simulator(request.sampling);
  DecideResult result = decide(loaded.model, read_evidence(loaded, request, sources), pricing,
                               simulator, request.parts, swept);
  if (known(required)) result.gate = saving_gate(result, required);
  return result;
}

}  // namespace bqworth
