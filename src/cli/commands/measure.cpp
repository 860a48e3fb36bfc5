#include <fmt/core.h>

#include <ostream>

#include "bigquery/measure.hpp"
#include "cli/common_options.hpp"
#include "cli/interruption.hpp"
#include "cli/output.hpp"
#include "cli/protected_files.hpp"
#include "input/toml/quantities.hpp"
#include "render/columns.hpp"
#include "report/figures.hpp"
#include "report/measure/measure_report.hpp"

namespace bqworth {
namespace {

bigquery::MeasureRequest measure_request(const Arguments& arguments) {
  if (arguments.operands().size() != 1) {
    throw InputError({}, "measure takes one suite",
                     "`bqworth init suite > suite.toml` makes one to start from");
  }
  bigquery::MeasureRequest request{.suite_path = arguments.operands().front(),
                                   .scenarios = scenario_request(arguments),
                                   .budget = arguments.setting("budget"),
                                   .results_path = arguments.text("results"),
                                   .check_rows = arguments.has("check-results")};
  for (const char* name : {"project", "location", "repetitions"}) {
    if (const auto setting = arguments.setting(name)) request.suite_keys.push_back(*setting);
  }
  for (const Setting& output : arguments.settings("output")) {
    if (is_same_file(output.text, request.results_path))
      output.refuse("is the results file", "Write the report to another file");
  }
  return request;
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

std::string receipt_text(const bigquery::JobReceipt& receipt) {
  const bigquery::JobFacts& job = receipt.job;
  const MoneyText money{receipt.currency};
  const std::string usage = job.failure ? job.failure->text()
                                        : fmt::format("{} billed, {} slot-ms.", shown(job.billed),
                                                      figure(job.slot_time.count()));
  return fmt::format("{}: {} Cost {}, in all {}.", receipt.step, usage, money(receipt.cost),
                     money(receipt.spent));
}

Command::Result perform_measure(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const auto say = [&](const std::string& line) {
    invocation.err << printable(line) << '\n' << std::flush;
  };
  bigquery::MeasureRequest request = measure_request(arguments);
  request.on_job = [&](const bigquery::JobReceipt& receipt) { say(receipt_text(receipt)); };

  // Until there is a connection, Ctrl-C ends the program at once.
  std::optional<Interruption> interruption;
  std::optional<bigquery::Connection> connection;
  const auto connect = [&]() -> bigquery::Connection& {
    invocation.output->spare(invocation.sources.opened());
    interruption.emplace();
    const bigquery::Pace pace{wait_option(arguments, "backoff", unit::wall_second),
                              Interruption::asked_for, say};
    return connection.emplace(endpoint_of(arguments),
                              wait_option(arguments, "request-timeout", unit::wall_second * 60),
                              pace);
  };
  return measure_report(answer(request, invocation.sources, connect));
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
