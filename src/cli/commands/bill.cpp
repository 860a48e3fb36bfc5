#include "analysis/history/bill.hpp"

#include <algorithm>

#include "cli/common_options.hpp"
#include "cli/history_options.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "input/exports/reservation_minutes.hpp"
#include "report/history/bill_report.hpp"

namespace bqworth {
namespace {

std::vector<HeldReservation> held_reservations(Invocation& invocation,
                                               const PricingContext& pricing) {
  std::vector<HeldReservation> held;
  for (Setting setting : invocation.arguments.settings("current")) {
    const std::size_t equals = setting.text.find('=');
    if (equals == std::string::npos) {
      setting.refuse("is not RESERVATION=SCENARIO", "Write it like etl=etl.toml");
    }
    const std::string name(trimmed(setting.text.substr(0, equals)));
    setting.text.erase(0, equals + 1);
    held.push_back({name, setting.origin,
                    load_held_scenario(setting, scenario_request(invocation.arguments),
                                       pricing.scenarios, invocation.sources)});
  }
  return held;
}

Command::Result perform_bill(Invocation& invocation) {
  constexpr std::size_t groups_shown = 15;
  const Arguments& arguments = invocation.arguments;
  JobRequest jobs = history_request(invocation, "bill");
  Simulator simulator(sampling_of(arguments));
  const PricingContext pricing = history_pricing(invocation, builtin_scenario_names());
  const Bounds bounds = bounds_of(arguments);
  const std::size_t top = whole_number(arguments, "top", 1, 1'000'000, groups_shown);
  const std::optional<JobKey> key = group_key(arguments, "by");

  std::optional<MoneyPerMonth> budget;
  if (const auto given = arguments.setting("budget")) {
    require_named_scenarios(*given, pricing.scenarios);
    budget = gate_amount(*given, measure::amount_a_month(), pricing.scenarios) / unit::month;
  }

  BillRequest request;
  request.by_day = key && lower_case(key->text()) == "day";
  request.held = held_reservations(invocation, pricing);
  if (const std::vector<std::string> paths = arguments.all("actual"); !paths.empty()) {
    request.actual = read_reservation_minutes(paths, invocation.sources);
  }
  jobs.details.shuffle = true;
  if (key && !request.by_day) jobs.keys = {*key};
  const JobTable table = read_jobs(jobs, invocation.sources);
  const History history(table, bounds);
  if (!jobs.keys.empty()) request.groups = &table.required_column(jobs.keys[0], {"--by"}).cells;
  if (request.by_day && history.days.empty()) {
    throw InputError({"--by"}, "no job has a start and an end",
                     "Export start_time and end_time too, or pass --column end_time=creation_time");
  }
  const Bill result = bill(history, request, pricing, simulator);
  const BillView view(result, history, key ? key->text() : "", top);
  Report report = bill_report(view, pricing.prices, simulator.sampling(), invocation.extras);
  if (budget) report.checks = budget_checks(view, *budget);
  return report;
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
            {{"by", "KEY|day|query", "share the cost among groups, the top spender first"},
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
