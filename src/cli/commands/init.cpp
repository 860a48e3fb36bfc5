#include <fmt/core.h>

#include <algorithm>

#include "cli/common_options.hpp"
#include "core/text.hpp"
#include "input/builtin.hpp"
#include "input/scenario/price_file.hpp"
#include "report/scenarios_report.hpp"
#include "report/starter_model.hpp"

namespace bqworth {
namespace {

std::string title_of(const BuiltinFile& model) {
  return parse_toml(model.text, std::string(model.name)).required("title", "").value();
}

std::string template_list() {
  std::string text = "Print one with `bqworth init TEMPLATE > FILE.toml`:\n\n";
  for (const BuiltinFile& model : builtin_templates())
    text += fmt::format("  {:<20}{}\n", model.name, title_of(model));
  text += fmt::format("  {:<20}{}\n", "suite", "Variants for `measure` to run");
  return text + fmt::format("  {:<20}{}\n", "scenario", "Your own prices, for --region REGION");
}

std::vector<std::string> template_names() {
  std::vector<std::string> names{"scenario", "suite"};
  for (const BuiltinFile& model : builtin_templates()) names.emplace_back(model.name);
  return names;
}

const BuiltinFile& template_named(const std::string& name) {
  for (const BuiltinFile& model : builtin_templates()) {
    if (model.name == name) return model;
  }
  throw InputError({}, fmt::format("there is no template {}", in_quotes(name)),
                   suggestion(name, template_names()));
}

std::string model_from_jobs(Invocation& invocation, const std::string& title) {
  const Arguments& arguments = invocation.arguments;
  for (const Setting& path : arguments.settings("from")) {
    if (path.text == "-")
      path.refuse("cannot be named in a model", "Save the jobs to a file first");
  }
  StarterRequest request{job_choice(arguments, arguments.all("from")), grouping_of(arguments)};
  if (arguments.has("base")) request.base = arguments.text("base");
  return starter_model(title, answer(request, invocation.sources));
}

std::string scenario_file(const Arguments& arguments) {
  const std::optional<Setting> given = arguments.setting("region");
  const std::string region = location_named(given ? given->text : default_location);
  const PriceList prices = builtin_price_list();
  if (given && !prices.could_be_location(region))
    given->refuse("is no location's name", suggestion(region, prices.locations()));
  return starter_scenario(prices, region);
}

Command::Result perform_init(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const std::vector<std::string>& operands = arguments.operands();
  if (operands.size() > 1) {
    throw InputError({}, "init takes one template",
                     "Give --from before each file of jobs, and save the model with > FILE");
  }
  const std::string name = operands.empty() ? "" : operands.front();
  if (name == "scenario") return scenario_file(arguments);
  if (const auto region = arguments.setting("region"))
    region->refuse("is for `init scenario`", "Give it to `decide` instead");
  if (name == "suite") {
    if (const auto from = arguments.setting("from")) from->refuse("is for a model", "Leave it out");
    return std::string(builtin_suites().front().text);
  }
  if (arguments.has("from"))
    return model_from_jobs(invocation,
                           name.empty() ? "Which variant pays" : title_of(template_named(name)));
  return name.empty() ? template_list() : std::string(template_named(name).text);
}

}  // namespace

Command init_command() {
  return {
      "init",
      "[TEMPLATE]",
      "Print a model, a scenario or a suite to start from.",
      "Without a template it lists them. Each model runs as it is printed.",
      {"bqworth init temp-table > model.toml", "bqworth init --from runs.csv > model.toml",
       "bqworth init scenario --region europe-west6 > prices.toml"},
      {{"Options",
        {{"region", "REGION", "the location that a scenario is for (default: us)"},
         {"from", "JOBS", "make an option of each variant in these jobs", OptionSpec::Count::many},
         {"base", "NAME", "the variant that is today's state (default: the first seen)"}}},
       run_choice_options()},
      perform_init,
      template_names()};
}

}  // namespace bqworth
