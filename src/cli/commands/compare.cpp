#include "analysis/compare/compare.hpp"

#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "input/checked_jobs.hpp"
#include "input/scenario/load_history.hpp"
#include "input/toml/quantities.hpp"
#include "report/compare/compare_report.hpp"

namespace bqworth {
namespace {

Command::Result perform_compare(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  if (arguments.operands().empty()) {
    throw InputError(
        {}, "compare needs a file of jobs",
        "The simplest is a CSV with the header variant,slot_ms,billed_bytes,elapsed_ms");
  }
  Simulator simulator(sampling_of(arguments));
  PricingContext pricing = load_pricing(scenario_request(arguments), invocation.sources);
  load_histories(pricing.scenarios, invocation.sources);
  CompareRequest request{grouping_of(arguments), {}, {}};
  if (arguments.has("base")) request.base = arguments.text("base");
  if (const auto volume = arguments.setting("volume")) {
    request.volume = {"volume", distribution_of(*volume, measure::volume()), volume->text};
  }

  JobRequest jobs = job_choice(invocation.arguments, arguments.operands()).request();
  jobs.keys = request.grouping.keys();
  for (const JobKey& key : plan_keys()) jobs.keys.push_back(key);
  jobs.details.times = true;
  const CheckedJobs read = read_checked_jobs(jobs, invocation.sources);
  return compare_report(compare(read.jobs, read.checks, request, pricing, simulator),
                        pricing.prices, simulator.sampling(), invocation.extras);
}

}  // namespace

Command compare_command() {
  return {
      "compare",
      "JOBS...",
      "Which spelling of this query is cheaper, and on which meter?",
      "JOBS are INFORMATION_SCHEMA.JOBS rows, or a CSV with the header "
      "variant,slot_ms,billed_bytes,elapsed_ms; - is standard input. Run each variant six times "
      "or more, in turn, with the cache off. The default scenarios are on-demand and enterprise.",
      {"bqworth compare runs.csv --volume '5000 / month'",
       "bqworth compare jobs.json --where label:team=growth --by label:version --base v1"},
      {{"Comparison",
        {{"base", "NAME", "the variant to compare against (default: the first seen)"},
         {"volume", "'N / month'", "how often the query runs; it may be a range"}}},
       run_choice_options(),
       pricing_options(),
       sampling_options(),
       output_options()},
      perform_compare};
}

}  // namespace bqworth
