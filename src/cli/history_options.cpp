#include "cli/history_options.hpp"

#include <fmt/core.h>

#include "analysis/runs/grouping.hpp"
#include "cli/common_options.hpp"
#include "core/text.hpp"
#include "input/dates.hpp"

namespace bqworth {

OptionGroup history_options() {
  constexpr auto repeated = OptionSpec::Count::many;
  return {"Jobs (a KEY is a column, label:NAME, table or file)",
          {{"from", "DATE|TIME", "the first day, in Pacific time, or a moment"},
           {"to", "DATE|TIME", "the last day, or the first moment to leave out"},
           {"where", "KEY=VALUE", "keep only these jobs; KEY!=VALUE leaves them out", repeated},
           {"column", "FIELD=HEADER[:UNIT]", "read a field from a column of your own", repeated}}};
}

PricingContext history_pricing(Invocation& invocation, std::vector<std::string> defaults) {
  ScenarioRequest request = scenario_request(invocation.arguments);
  request.defaults = std::move(defaults);
  PricingContext pricing = load_pricing(request, invocation.sources);
  for (const Override& change : request.overrides) {
    const std::string& key = change.value.key;
    if (key != "overhead" && key != "reservation" && key != "history" && key != "storage_billing" &&
        key != "time_travel")
      continue;
    pricing.scenarios.front().notes.push_back(
        {"unused-key",
         fmt::format("--set {} has no effect on the replay of a history.", change.path)});
  }
  return pricing;
}

Bounds bounds_of(const Arguments& arguments) {
  Bounds bounds;
  if (const auto from = arguments.setting("from")) bounds.from = moment_of(*from, DayEdge::start);
  if (const auto to = arguments.setting("to")) {
    bounds.to = moment_of(*to, DayEdge::end);
    if (bounds.span().empty()) to->refuse("is not after --from", "Give the earlier one to --from");
  }
  return bounds;
}

std::optional<JobKey> group_key(const Arguments& arguments, std::string_view option) {
  const std::optional<Setting> given = arguments.setting(option);
  if (!given) return std::nullopt;
  return grouping_key(given->text, given->origin);
}

JobRequest history_request(Invocation& invocation, std::string_view command) {
  if (invocation.arguments.operands().empty()) {
    throw InputError({}, fmt::format("{} needs a file of jobs", command),
                     "`bqworth sql jobs` prints the command that exports one");
  }
  JobRequest request = job_choice(invocation.arguments, invocation.arguments.operands()).request();
  request.scripts = ScriptsAs::statements;
  request.details = history_details;
  return request;
}

}  // namespace bqworth
