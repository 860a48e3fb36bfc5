#include <fmt/core.h>

#include <algorithm>

#include "cli/command.hpp"
#include "core/text.hpp"
#include "input/builtin.hpp"
#include "input/scenario/price_file.hpp"
#include "report/scenarios_report.hpp"

namespace bqworth {
namespace {

std::string template_list() {
  std::string text = "Print one with `bqworth init TEMPLATE > FILE.toml`:\n\n";
  for (const auto& [name, model] : builtin_templates()) {
    text += fmt::format("  {:<20}{}\n", name,
                        parse_toml(model, std::string(name)).required("title", "").value());
  }
  return text + fmt::format("  {:<20}{}\n", "scenario", "Your own prices, for --region REGION");
}

std::string scenario_file(const Arguments& arguments) {
  const std::optional<Setting> given = arguments.setting("region");
  const std::string region = location_named(given ? given->text : default_location);
  if (given &&
      region.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    given->refuse("is no location's name", "Write it like europe-west3");
  }
  return starter_scenario(builtin_price_list(), region);
}

Command::Result perform_init(Invocation& invocation) {
  const std::vector<std::string>& operands = invocation.arguments.operands();
  if (operands.empty()) return template_list();
  if (operands.size() > 1) {
    throw InputError({}, "init takes one template", "Save it with `bqworth init TEMPLATE > FILE`");
  }
  if (operands.front() == "scenario") return scenario_file(invocation.arguments);
  if (const auto region = invocation.arguments.setting("region")) {
    region->refuse("is for `init scenario`", "Give it to `decide` instead");
  }
  std::vector<std::string> names{"scenario"};
  for (const auto& [name, model] : builtin_templates()) {
    if (name == operands.front()) return std::string(model);
    names.emplace_back(name);
  }
  throw InputError({}, fmt::format("there is no template {}", in_quotes(operands.front())),
                   suggestion(operands.front(), names));
}

}  // namespace

Command init_command() {
  return {
      "init",
      "[TEMPLATE]",
      "Print a model or a scenario to start from.",
      "Without a template it lists them. Each model runs as it is printed.",
      {"bqworth init temp-table > model.toml",
       "bqworth init scenario --region europe-west3 > prices.toml"},
      {{"Options", {{"region", "REGION", "the location that a scenario is for (default: us)"}}}},
      perform_init};
}

}  // namespace bqworth
