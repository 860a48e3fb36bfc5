#include "engine/bill.hpp"

#include "cli/common_options.hpp"
#include "cli/history_options.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "report/history/bill_report.hpp"

namespace bqworth {
namespace {

Command::Result perform_bill(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  BillRequest request{history_request(invocation, "bill", "by")};
  request.by_day = lower_case(trimmed(arguments.text("by"))) == "day";
  if (request.by_day) request.history.group_by.reset();
  for (Setting setting : arguments.settings("current")) {
    const std::size_t equals = setting.text.find('=');
    if (equals == std::string::npos)
      setting.refuse("is not RESERVATION=SCENARIO", "Write it like etl=etl.toml");
    const std::string name(trimmed(setting.text.substr(0, equals)));
    setting.text.erase(0, equals + 1);
    request.held.push_back({name, setting});
  }
  request.actual = arguments.all("actual");
  request.budget = arguments.setting("budget");
  const std::size_t top = whole_number(arguments, "top", 1, 1'000'000, 15);
  return bill_report(answer(request, invocation.sources), top, invocation.extras);
}

}  // namespace

Command bill_command() {
  constexpr auto repeated = OptionSpec::Count::many;
  return {"bill",
          "JOBS...",
          "What does this history cost under each way of paying, and who spent it?",
          "JOBS are files or folders from `bqworth sql`, `bq ls -j`, audit logs or dbt; - is "
          "standard input. Capacity is priced by replaying the autoscaler second by second. The "
          "default scenarios are all five built-in ones.",
          {"bqworth bill jobs.csv --by label:team",
           "bqworth bill jobs.csv --from 2026-03-01 --to 2026-03-31 --set free_tier=true",
           "bqworth bill jobs.csv --current etl=etl.toml --actual reservations.csv"},
          {{"Bill",
            {{"by", "KEY|day|reads", "share the cost among groups, the top spender first"},
             {"top", "N", "groups to show; JSON has them all (default: 15)"},
             {"budget", "AMOUNT", "exit with 1 if a projected month costs more under any scenario"},
             {"current", "NAME=SCENARIO", "the settings of a reservation that you have", repeated},
             {"actual", "FILE", "what Google charged, from `bqworth sql reservations`", repeated}}},
           history_options(),
           pricing_options(),
           sampling_options(),
           output_options()},
          perform_bill};
}

}  // namespace bqworth
