#include "analysis/diff/diff.hpp"

#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "input/scenario/load_history.hpp"
#include "input/toml/quantities.hpp"
#include "input/volume_file.hpp"
#include "report/diff/diff_report.hpp"

namespace bqworth {
namespace {

IncreaseLimit increase_limit(const Arguments& arguments, const std::vector<Scenario>& scenarios) {
  IncreaseLimit limit;
  for (const Setting& setting : arguments.settings("fail-above")) {
    require_named_scenarios(setting, scenarios);
    const std::string_view text = trimmed(setting.text);
    const bool is_share = text.ends_with('%');
    // A shell turns an unquoted $50 into 0.
    if (text.find_first_not_of("0123456789.,") == std::string_view::npos) {
      setting.refuse("could be a share or an amount",
                     "Write 10%, or '$50' with its single quotes, or '50 USD'");
    }
    if (!arguments.has("volume") && text.find('/') != std::string_view::npos)
      setting.refuse("is for a period, which needs a volume",
                     "Add --volume '1 / day', or give the amount for one run");
    if (is_share ? limit.share.has_value() : limit.amount.has_value())
      setting.refuse("is a second limit of its kind", "Give one share, one amount, or one of each");
    if (is_share) {
      limit.share = exact_quantity(setting, measure::ratio());
    } else {
      limit.amount = gate_amount(
          setting, arguments.has("volume") ? measure::amount_a_month() : measure::amount(),
          scenarios);
    }
  }
  return limit;
}

Command::Result perform_diff(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const std::vector<std::string>& paths = arguments.operands();
  if (paths.size() != 2 || (paths[0] == "-" && paths[1] == "-")) {
    throw InputError({}, "diff takes two files or folders of jobs: before the change, and after it",
                     "For several runs a side, put each side's files in a folder");
  }
  Simulator simulator(sampling_of(arguments));
  PricingContext pricing = load_pricing(scenario_request(arguments), invocation.sources);
  DiffRequest request{grouping_of(arguments), {}, increase_limit(arguments, pricing.scenarios)};
  if (const auto volume = arguments.setting("volume")) {
    request.volumes = read_volumes(*volume, invocation.sources);
  }
  const std::size_t top = whole_number(arguments, "top", 1, 1'000'000, 10);
  load_histories(pricing.scenarios, invocation.sources);

  const auto read_side = [&](const std::string& path) {
    JobRequest jobs = job_choice(invocation.arguments, {path}).request();
    jobs.keys = matching_keys(request.grouping);
    jobs.details.every_node = true;
    jobs.details.times = jobs.details.origins = request.volumes.measured;
    return read_jobs(jobs, invocation.sources);
  };
  const JobTable before = read_side(paths[0]);
  const DiffResult result = diff(before, read_side(paths[1]), request, pricing, simulator);
  return diff_report({result, request, pricing.prices, simulator.sampling(), top},
                     invocation.extras);
}

}  // namespace

Command diff_command() {
  OptionGroup jobs = run_choice_options();
  std::ranges::find(jobs.options, "by", &OptionSpec::name)->help =
      "names the item (default: unique_id, variant, node_id, model, name or query_hash)";
  return {
      "diff",
      "BEFORE AFTER",
      "Does this pull request raise the bill?",
      "BEFORE and AFTER are files or folders of jobs, such as dbt's run_results.json. Items are "
      "matched by name, and jobs of one name are runs of it; those of one dbt invocation add up. "
      "With --fail-above it exits with 1 if "
      "the increase is surely above the limit, and with 3 if that cannot be judged.",
      {"bqworth diff main/run_results.json target/run_results.json --volume '1 / day'",
       "bqworth diff before after --scenario on-demand --fail-above 10% --fail-above '$5'"},
      {{"Diff",
        {{"fail-above", "PERCENT|AMOUNT", "the limit; given both, the increase must be above both",
          OptionSpec::Count::many},
         {"volume", "'N / month'|FILE|measured",
          "how often items run: all alike, by name, or as in each side's history"},
         {"top", "N", "changed items to show; JSON has them all (default: 10)"}}},
       jobs,
       pricing_options(),
       sampling_options(),
       output_options()},
      perform_diff};
}

}  // namespace bqworth
