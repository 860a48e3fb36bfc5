#include "cli/common_options.hpp"

#include "core/text.hpp"
#include "input/scenario/scenario_keys.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {
namespace {

constexpr auto many = OptionSpec::Count::many;
constexpr std::size_t largest_seed = (std::size_t{1} << 53) - 1;  // exact in JSON

}  // namespace

OptionGroup pricing_options() {
  return {"Prices",
          {{"scenario", "NAME|FILE", "a way of paying; repeat it for several", many,
            builtin_scenario_names()},
           {"region", "REGION", "price everything in this location"},
           {"set", "KEY=VALUE", "replace a key of the model or of the scenarios", many}}};
}

OptionGroup run_choice_options() {
  return {"Jobs (a KEY is a column, label:NAME, query, table, joins, writes or file)",
          {{"where", "KEY=VALUE", "keep only these jobs; != leaves them out; ~ takes a * pattern",
            many},
           {"by", "KEY", "names the variant (default: variant, else file)"},
           {"within", "KEY", "splits the jobs into comparisons (default: comparison or myth)"},
           {"pass", "KEY", "names the pass that a run was in (default: pass or run_id)"},
           {"column", "FIELD=HEADER[:UNIT]", "read a field from a column of your own", many}}};
}

OptionGroup sampling_options() {
  return {"Bands",
          {{"confidence", "PERCENT", "how often a band holds the truth (default: 95%)"},
           {"draws", "N", "Monte Carlo draws (default: 100000)"},
           {"seed", "N", "the same seed gives the same output (default: 1)"}}};
}

ScenarioRequest scenario_request(const Arguments& arguments, std::vector<Override>* others) {
  ScenarioRequest request{arguments.settings("scenario"),
                          {"on-demand", "enterprise"},
                          {},
                          arguments.text("region"),
                          ""};
  for (const std::string& text : arguments.all("set")) {
    Override change = Override::parse(text);
    if (concerns_scenarios(change)) {
      request.overrides.push_back(std::move(change));
    } else if (others != nullptr) {
      others->push_back(std::move(change));
    } else {
      std::vector<std::string> keys = scenario_keys();
      std::erase(keys, change.path);
      throw InputError(change.value.origin, "that is no scenario key that can be set here",
                       suggestion(change.first_key(), keys));
    }
  }
  return request;
}

std::size_t whole_number(const Arguments& arguments, std::string_view name, std::size_t least,
                         std::size_t most, std::size_t fallback) {
  const std::optional<Setting> setting = arguments.setting(name);
  return setting ? whole_number(*setting, least, most) : fallback;
}

Sampling sampling_of(const Arguments& arguments) {
  Sampling sampling;
  sampling.seed = whole_number(arguments, "seed", 0, largest_seed, sampling.seed);
  sampling.draws = whole_number(arguments, "draws", Sampling::fewest_draws, Sampling::most_draws,
                                sampling.draws);
  if (const auto confidence = arguments.setting("confidence")) {
    sampling.confidence = exact_quantity(*confidence, measure::confidence()).count();
  }
  return sampling;
}

Grouping grouping_of(const Arguments& arguments, Grouping grouping) {
  for (const auto& [name, key] :
       {std::pair("by", &grouping.by), std::pair("within", &grouping.within),
        std::pair("pass", &grouping.pass)}) {
    if (const auto given = arguments.setting(name)) *key = grouping_key(given->text, given->origin);
  }
  return grouping;
}

JobChoice job_choice(const Arguments& arguments, std::vector<std::string> paths) {
  JobChoice choice{std::move(paths), {}, arguments.all("column")};
  for (const Setting& filter : arguments.settings("where"))
    choice.filters.push_back(JobFilter::parse(filter.text, filter.origin));
  return choice;
}

}  // namespace bqworth
