#include "engine/compare.hpp"

#include "cli/common_options.hpp"
#include "cli/output.hpp"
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
  CompareRequest request{job_choice(arguments, arguments.operands()), scenario_request(arguments)};
  request.sampling = sampling_of(arguments);
  request.spec.grouping = grouping_of(arguments);
  if (arguments.has("base")) request.spec.base = arguments.text("base");
  if (const auto volume = arguments.setting("volume"))
    request.spec.volume = {"volume", distribution_of(*volume, measure::volume()), volume->text};
  return compare_report(answer(request, invocation.sources), invocation.extras);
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
