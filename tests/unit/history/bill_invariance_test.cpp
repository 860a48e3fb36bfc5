// A bill is a property of the jobs, not of how their rows were stored.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "support/memory_folder.hpp"
#include "unit/history/histories.hpp"
#include "unit/input/job_files.hpp"

namespace bqworth::test {
namespace {

std::vector<MadeJob> random_history(std::mt19937& random) {
  const auto below = [&](unsigned limit) { return static_cast<double>(random() % limit); };
  std::vector<MadeJob> jobs(120);
  for (MadeJob& job : jobs) {
    job = {below(9) * day_s + below(600'000) / 1000, below(90'000) / 1000, below(900'000) / 1000,
           below(20) == 0 ? -1 : below(1'000'000) * mib,
           fmt::format(R"("team":"t{}","location":"{}")", below(5),
                       below(4) == 0 ? "us-central1" : "us")};
  }
  return jobs;
}

// The JSON from the totals up to the account of the input.
std::string figures_of(Words files, const char* threads = "2") {
  files.insert(files.begin(), {"bill", "--by", "team", "--format", "json", "--draws", "100",
                               "--set", "free_tier=true", "--threads", threads});
  const Printed printed = run_program(files);
  REQUIRE(printed.err.empty());
  return printed.out.substr(0, printed.out.find("\"input\""));
}

std::string as_csv_row(std::string line) {
  std::erase_if(line, [](char letter) { return letter == '{' || letter == '}' || letter == '"'; });
  for (const char* name : {"job_id:", "start_ms:", "end_ms:", "total_slot_ms:",
                           "total_bytes_billed:", "team:", "location:"}) {
    line = replaced(line, name, "");
  }
  return line;
}

}  // namespace

TEST_CASE(
    "shuffling, splitting, repeating and repacking rows leave every figure of a bill as it is") {
  for (unsigned seed = 1; seed <= 12; ++seed) {
    INFO("seed ", seed);
    std::mt19937 random(seed);
    const std::vector<MadeJob> jobs = random_history(random);
    const MemoryFolder scratch;
    const std::string expected = figures_of({scratch.write("all.jsonl", history_of(jobs))}, "1");

    std::vector<std::size_t> order(jobs.size());
    std::iota(order.begin(), order.end(), 0U);
    for (int repeat = 0; repeat < 30; ++repeat) order.push_back(random() % jobs.size());
    std::ranges::shuffle(order, random);
    std::string lines;
    std::string array;
    std::string csv = "job_id,start_ms,end_ms,total_slot_ms,total_bytes_billed,team,location\n";
    for (const std::size_t job : order) {
      const std::string line = job_line(jobs[job], job);
      const auto place = random() % 3;
      if (place == 0) lines += line;
      if (place == 1) array += (array.empty() ? "[" : ",") + line;
      if (place == 2) csv += as_csv_row(line);
    }
    CHECK(figures_of({scratch.write("a", gzipped(lines)), scratch.write("b", array + "]"),
                      scratch.write("c", as_utf16(csv))}) == expected);
  }
}

TEST_CASE("groups and days each add up to the bill, under every way of paying") {
  for (unsigned seed = 1; seed <= 12; ++seed) {
    std::mt19937 random(seed);
    const Json bill = asked("bill", random_history(random),
                            {"--by", "team", "--draws", "100", "--set", "free_tier=true", "--set",
                             "scenario.enterprise.baseline_slots=100", "--set",
                             "scenario.enterprise-plus.max_slots=300"});
    for (int way = 0; way < bill["scenarios"].size(); ++way) {
      const Json scenario = bill["scenarios"][way];
      for (const char* parts : {"groups", "days"}) {
        INFO("seed ", seed, ", ", scenario["name"].text(), ", ", parts);
        double sum = 0;
        for (int i = 0; i < bill[parts].size(); ++i) {
          sum += bill[parts][i]["cost"][scenario["name"].text()].number();
        }
        CHECK(sum == near(scenario["cost"].number()));
      }
    }
  }
}

}  // namespace bqworth::test
