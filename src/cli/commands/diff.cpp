#include "engine/diff.hpp"

#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "report/diff/diff_report.hpp"

namespace bqworth {
namespace {

void add_limits(const Arguments& arguments, DiffRequest& request) {
  for (const Setting& setting : arguments.settings("fail-above")) {
    const std::string_view text = trimmed(setting.text);
    // A shell turns an unquoted $50 into 0.
    if (text.find_first_not_of("0123456789.,") == std::string_view::npos) {
      setting.refuse("could be a share or an amount",
                     "Write 10%, or '$50' with its single quotes, or '50 USD'");
    }
    if (!arguments.has("volume") && text.find('/') != std::string_view::npos)
      setting.refuse("is for a period, which needs a volume",
                     "Add --volume '1 / day', or give the amount for one run");
    auto& limit = text.ends_with('%') ? request.share_limit : request.amount_limit;
    if (limit)
      setting.refuse("is a second limit of its kind", "Give one share, one amount, or one of each");
    limit = setting;
  }
}

Command::Result perform_diff(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const std::vector<std::string>& paths = arguments.operands();
  if (paths.size() != 2 || (paths[0] == "-" && paths[1] == "-")) {
    throw InputError({}, "diff takes two files or folders of jobs: before the change, and after it",
                     "For several runs a side, put each side's files in a folder");
  }
  DiffRequest request{job_choice(arguments, {paths[0]}),
                      job_choice(arguments, {paths[1]}),
                      scenario_request(arguments),
                      grouping_of(arguments),
                      sampling_of(arguments),
                      arguments.setting("volume")};
  add_limits(arguments, request);
  const std::size_t top = whole_number(arguments, "top", 1, 1'000'000, 10);
  return diff_report(answer(request, invocation.sources), top, invocation.extras);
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
