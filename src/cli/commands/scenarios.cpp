#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "report/scenarios_report.hpp"

namespace bqworth {
namespace {

Command::Result perform_scenarios(Invocation& invocation) {
  if (!invocation.arguments.operands().empty()) {
    throw InputError({}, "scenarios takes no operand", "Name a scenario with --scenario NAME|FILE");
  }
  const ScenariosRequest request{scenario_request(invocation.arguments)};
  return scenarios_report(answer(request, invocation.sources));
}

}  // namespace

Command scenarios_command() {
  return {"scenarios",
          "",
          "Show the ways of paying, and each price with its source and date.",
          "Without --scenario it shows the built-in ones. --details lists every region's prices.",
          {"bqworth scenarios --region europe-west1"},
          {pricing_options(), output_options()},
          perform_scenarios};
}

}  // namespace bqworth
