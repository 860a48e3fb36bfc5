// How often a 95% band holds the truth, on seeded synthetic runs whose true means are known.
#include <fmt/core.h>

#include <sstream>

#include "analysis/decide/decide.hpp"
#include "core/job_table.hpp"
#include "input/jobs/read_jobs.hpp"
#include "input/model/model_file.hpp"
#include "input/scenario/load_scenarios.hpp"
#include "input/scenario/price_file.hpp"
#include "support/noise.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

constexpr int trials = 2000;
constexpr double sigma = 0.3;  // one query's runs span about a factor of three

void check_coverage(const std::string& what, int held) {
  const double share = held / static_cast<double>(trials);
  INFO(what, " held the truth in ", share);
  CHECK(share >= 0.93);
  CHECK(share <= 0.98);
}

// `load` is the spread of how busy a pass is; with none, the runs name no pass.
int ratios_held(int runs, int runs_per_pass, double load) {
  Noise noise(static_cast<std::uint64_t>(runs + runs_per_pass));
  std::string csv = "comparison,variant,pass,slot_ms\n";
  for (int trial = 0; trial < trials; ++trial) {
    double busy = 1;
    for (int run = 0; run < runs; ++run) {
      if (run % runs_per_pass == 0) busy = noise.around(1, load);
      const std::string pass = load > 0 ? std::to_string(run / runs_per_pass) : "";
      csv += fmt::format("{},a,{},{}\n", trial, pass, busy * noise.around(40'000, sigma));
      csv += fmt::format("{},b,{},{}\n", trial, pass, busy * noise.around(28'000, sigma));
    }
  }
  const Json comparisons =
      ask({"compare", "-", "--draws", "2000", "--scenario", "on-demand"}, csv)["comparisons"];
  int held = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Json band = comparisons[trial]["variants.1.ratio.slot_ms"];
    held += band["low"].number() <= 0.7 && 0.7 <= band["high"].number() ? 1 : 0;
  }
  return held;
}

// Decides `model_text` on fresh runs of each variant, and counts the results that `holds`.
int decisions_held(const std::string& model_text,
                   const std::vector<std::pair<std::string, double>>& true_means, int runs,
                   bool (*holds)(const OptionResult&)) {
  Sources sources;
  std::string csv = "variant,slot_ms\n";
  for (const auto& [variant, mean] : true_means) {
    for (int run = 0; run < runs; ++run) csv += variant + ",1\n";
  }
  JobRequest request;
  request.paths = {"runs.csv"};
  sources.add("runs.csv", csv);
  sources.add("model.toml", "measurements = 'runs.csv'\n" + model_text);
  const ModelFile file("model.toml", sources);
  const PricingContext pricing{
      builtin_price_list(),
      load_scenarios({{}, {"enterprise"}, {Override::parse("overhead=1")}, "", ""}, sources)};
  const Model model = file.model(pricing.scenarios);
  request.keys = keys_needed(model);
  request.details.processed = true;
  JobTable jobs = read_jobs(request, sources);

  Noise noise(static_cast<std::uint64_t>(runs));
  Simulator simulator({1, 2000, 0.95});
  int held = 0;
  for (int trial = 0; trial < trials; ++trial) {
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      jobs.slot_time.set(job, SlotTime(noise.around(true_means[job / runs].second, sigma)));
    }
    const DecideResult result = decide(model, gather_evidence(model, jobs), pricing, simulator);
    held += holds(result.scenarios[0].options[1]) ? 1 : 0;
  }
  return held;
}

}  // namespace

TEST_CASE("the band of a ratio holds the truth 93 to 98% of the time") {
  for (const int runs : {6, 18}) {
    check_coverage(fmt::format("{} pooled runs", runs), ratios_held(runs, runs, 0));
    check_coverage(fmt::format("{} passes of one run", runs), ratios_held(runs, 1, 0.4));
    check_coverage(fmt::format("{} runs in two passes", runs), ratios_held(runs, runs / 2, 0.4));
  }
}

TEST_CASE("the band of a break-even holds the truth 93 to 98% of the time") {
  const std::string model = R"(horizon = "1 month"
[[option]]
name = "join"
query = { variant = "join" }
[[option]]
name = "wide"
query = { variant = "wide" }
refresh = { variant = "build", every = "1 day" }
)";
  const auto holds = [](const OptionResult& option) {
    const Estimate<Queries> band = option.proposal.value_or(Proposal()).break_even.per_refresh;
    return band.low <= Queries(10) && Queries(10) <= band.high;
  };
  for (const int runs : {6, 18}) {
    check_coverage(
        fmt::format("{} runs", runs),
        decisions_held(model, {{"join", 50e3}, {"wide", 10e3}, {"build", 400e3}}, runs, holds));
  }
}

TEST_CASE("the band of a mix of many thinly measured queries is that of their total") {
  std::vector<std::pair<std::string, double>> queries;
  std::string items;
  for (int i = 0; i < 12; ++i) {
    queries.emplace_back(fmt::format("q{}", i), 5e6);
    items += fmt::format("{{ variant = 'q{}' }},", i);
  }
  const std::string model = fmt::format(R"(horizon = "1 month"
workload = {{ queries = "1 / month" }}
option = [{{ name = "none" }}, {{ name = "mix", query = [{}] }}])",
                                        items);
  const auto holds = [](const OptionResult& option) {  // 12 * 5e6 slot-ms at $0.06 a slot-hour
    return option.monthly_cost.low <= MoneyPerMonth(1) &&
           MoneyPerMonth(1) <= option.monthly_cost.high;
  };
  check_coverage("12 queries of 2 runs", decisions_held(model, queries, 2, holds));
}

}  // namespace bqworth::test
