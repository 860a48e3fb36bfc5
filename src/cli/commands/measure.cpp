#include <fmt/core.h>

#include <ostream>

#include "bigquery/session.hpp"
#include "cli/common_options.hpp"
#include "cli/interruption.hpp"
#include "cli/output.hpp"
#include "cli/protected_files.hpp"
#include "input/scenario/load_history.hpp"
#include "input/suite/suite_file.hpp"
#include "input/toml/quantities.hpp"
#include "render/columns.hpp"
#include "report/figures.hpp"
#include "report/measure/measure_report.hpp"

namespace bqworth {
namespace {

Suite suite_of(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  if (arguments.operands().size() != 1) {
    throw InputError({}, "measure takes one suite",
                     "`bqworth init suite > suite.toml` makes one to start from");
  }
  std::vector<Setting> options;
  for (const char* name : {"project", "location", "repetitions"}) {
    if (const auto setting = arguments.setting(name)) options.push_back(*setting);
  }
  return read_suite(arguments.operands().front(), options, invocation.sources);
}

std::optional<Money> budget_of(const Arguments& arguments, const Currency& currency) {
  const std::optional<Setting> setting = arguments.setting("budget");
  if (!setting) return std::nullopt;
  const Distribution amount = distribution_of(*setting, measure::amount(), currency);
  if (!amount.is_exact()) setting->refuse("is a range", "Give one amount");
  if (amount.mean() == 0) setting->refuse("buys nothing", "Leave it out for a dry run");
  if (arguments.text("results").empty())
    setting->refuse("needs a file for the jobs", "Add --results runs.jsonl");
  return Money(amount.mean());
}

WallTime wait_option(const Arguments& arguments, std::string_view name, WallTime fallback) {
  const std::optional<Setting> setting = arguments.setting(name);
  if (!setting) return fallback;
  const WallTime time = exact_quantity(*setting, measure::wall_clock());
  if (time < WallTime(1) || time > unit::wall_hour)
    setting->refuse("is out of range", "Give a time from 1 ms to 1 h");
  return time;
}

bigquery::Endpoint endpoint_of(const Arguments& arguments) {
  return {arguments.has("endpoint") ? arguments.text("endpoint") : bigquery::Endpoint::google,
          {"--endpoint"}};
}

std::string usage_text(const bigquery::JobFacts& job) {
  if (job.failure) return job.failure->text();
  return fmt::format("{} billed, {} slot-ms.", shown(job.billed), figure(job.slot_time.count()));
}

Command::Result perform_measure(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const Suite suite = suite_of(invocation);
  ScenarioRequest scenarios = scenario_request(arguments);
  scenarios.defaults = {"on-demand", "enterprise", "standard", "enterprise-plus"};
  PricingContext pricing = load_pricing(scenarios, invocation.sources);
  load_histories(pricing.scenarios, invocation.sources);
  bigquery::JobPrices prices(pricing, suite.location);

  const auto say = [&](const std::string& line) {
    invocation.err << printable(line) << '\n' << std::flush;
  };
  const MoneyText money{prices.currency()};
  const bigquery::SessionRequest request{
      arguments.text("results"), budget_of(arguments, prices.currency()),
      arguments.has("check-results"),
      [&](const std::string& step, const bigquery::JobFacts& job, Money cost, Money spent) {
        say(fmt::format("{}: {} Cost {}, in all {}.", step, usage_text(job), money(cost),
                        money(spent)));
      }};
  for (const Setting& output : arguments.settings("output")) {
    if (is_same_file(output.text, request.results_path))
      output.refuse("is the results file", "Write the report to another file");
  }
  invocation.output->spare(invocation.sources.opened());

  const Interruption interruption;
  bigquery::Connection connection(
      endpoint_of(arguments), wait_option(arguments, "request-timeout", unit::wall_second * 60),
      {wait_option(arguments, "backoff", unit::wall_second), Interruption::asked_for, say});
  bigquery::Client client(connection, suite.project, suite.location);
  return measure_report(bigquery::run_session(suite, request, client, prices), pricing.prices);
}

}  // namespace

Command measure_command() {
  return {
      "measure",
      "SUITE.toml",
      "Run these spellings fairly, within a budget, and record the jobs.",
      "Without --budget it only dry-runs the suite, which is free. With one it runs the variants "
      "in turn and adds each job to the results file, which `compare` and `decide` read. The same "
      "command goes on where it stopped. The token is BQWORTH_ACCESS_TOKEN, else gcloud's. It "
      "exits with 1 if checked rows differ, and with 3 if it stopped short. It has not yet run "
      "against the live service.",
      {"bqworth init suite > suite.toml", "bqworth measure suite.toml --project my-project",
       "bqworth measure suite.toml --project my-project --budget 5 --results runs.jsonl"},
      {{"Measuring",
        {{"budget", "AMOUNT", "the most that all jobs in the results file may cost"},
         {"results", "FILE", "the jobs so far, and where new ones are added"},
         {"check-results", "", "also check that the variants return the same rows"},
         {"project", "PROJECT", "the project that pays (default: the suite's)"},
         {"location", "LOCATION", "where the jobs run (default: the suite's, else US)"},
         {"repetitions", "N", "runs of each variant (default: the suite's, else 6)"}}},
       {"Connection",
        {{"endpoint", "URL", "another server: https://HOST or http://127.0.0.1:PORT"},
         {"request-timeout", "TIME", "for one HTTP request (default: 60 s)"},
         {"backoff", "TIME", "the first wait before a retry; all waits scale (default: 1 s)"}}},
       pricing_options(),
       output_options()},
      perform_measure};
}

}  // namespace bqworth
