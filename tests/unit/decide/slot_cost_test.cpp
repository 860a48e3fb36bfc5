// What one query is charged alone, on prepaid slots, and on top of a history. All are synthetic.
#include <fmt/core.h>

#include "support/memory_folder.hpp"
#include "support/models.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

constexpr double per_slot_second = 0.06 / 3600;

// The slot-seconds that one run of the query is charged.
double charged(const std::string& query, const Words& changes, double runs_a_month = 1) {
  Words more;
  for (const std::string& change : changes) more.insert(more.end(), {"--set", change});
  const std::string model = fmt::format(
      "workload = {{ queries = '{} / month' }}\noption = [{{ name = 'a' }}, {{ name = 'b', query = "
      "{} }}]",
      runs_a_month, query);
  return proposal(model, "enterprise", more)["monthly_cost.value"].number() / runs_a_month /
         per_slot_second;
}

// One day at a steady number of slots.
std::string steady_day(const MemoryFolder& files, int slots) {
  return "history=" +
         files.write(
             "day.csv",
             fmt::format(
                 "start_time,end_time,slot_ms\n2026-03-02 00:00:00,2026-03-03 00:00:00,{}\n",
                 slots * 86'400'000LL));
}

}  // namespace

TEST_CASE("a query alone pays for steps of 50 slots and the 60-second hold") {
  CHECK(charged("{ slot_ms = 1000, elapsed = '1 s' }", {"reservation=dedicated"}) == near(50 * 60));
  CHECK(charged("{ slot_ms = 1010000, elapsed = '10 s' }", {"reservation=dedicated"}) ==
        near(150 * 60));
  CHECK(charged("{ slot_ms = 9000000, elapsed = '100 s' }", {"reservation=dedicated"}) ==
        near(100 * 100));
  CHECK(charged("{ slot_ms = 1010000, elapsed = '10 s' }",
                {"reservation=dedicated", "fluid_scaling=true"}) == near(150 * 10));
  CHECK(charged("{ slot_ms = 1010000, elapsed = '10 s' }",
                {"reservation=dedicated", "baseline_slots=100"}) == near(50 * 60));
  CHECK(charged("{ slot_ms = 'uniform(0, 100000)', elapsed = '1 s' }", {"reservation=dedicated"}) ==
        near(75 * 60, 1e-3));
}

TEST_CASE("alone, measured runs are each charged their own steps") {
  const Json variant =
      ask({"compare", "-", "--set", "reservation=dedicated"},
          "variant,slot_ms,elapsed_ms\na,1000,1000\na,1000,1000\na,1000,1000\na,110000,1000\n")
          ["comparisons.0.variants.0"];
  CHECK(variant["cost_per_run.enterprise.value"].number() ==
        near((3 * 50 + 150) / 4.0 * 60 * per_slot_second));
}

TEST_CASE("alone, a query without a wall clock has no cost, and on prepaid slots none in cash") {
  CHECK(
      proposal(migration(), "enterprise", {"--set", "reservation=dedicated"})["missing.0"].text() ==
      "option.old.query.elapsed");
  CHECK(charged("{ billed = '1 TiB' }", {"reservation=prepaid"}) == 0);
}

TEST_CASE("on a history, a query pays only for the slots that it adds") {
  const MemoryFolder files;
  const std::string small = "{ slot_ms = 10000, elapsed = '1 s' }";
  CHECK(charged(small, {steady_day(files, 20)}) == 0);
  CHECK(charged(small, {steady_day(files, 45)}) == near(50 * 60));
  CHECK_CONTAINS(refusal({"decide", "-", "--set", steady_day(files, 300), "--set", "max_slots=100"},
                         migration()),
                 "does not fit into 100 slots");
  // Once a second, the runs share one more step for the whole day.
  CHECK(charged(small, {steady_day(files, 45)}, 730 * 3600) == near(50, 1e-3));
  CHECK_CONTAINS(
      refusal({"decide", "-", "--set", "history=" + files.write("none.csv", "slot_ms\n5\n")},
              migration()),
      "ten minutes of jobs");
}

TEST_CASE("a verdict on the assumed overhead says whether it holds alone and on prepaid slots") {
  // Both queries fit into one step, so alone the rewrite saves nothing.
  const std::string model = R"(workload = { queries = "1000 / day" }
option = [{ name = "old", query = { slot_ms = 40000, elapsed = "1 s" } },
          { name = "new", query = { slot_ms = 4000, elapsed = "1 s" }, once = 100 }])";
  const Json scenario = ask({"decide", "-", "--scenario", "enterprise"}, model)["scenarios.0"];
  CHECK(scenario["best"].text() == "new");
  CHECK(scenario["best_alone"].text() == "old");
  CHECK(scenario["best_prepaid"].text() == "old");
  CHECK_CONTAINS(
      unwrapped(
          run_program(
              {"compare", "-"},
              "variant,slot_ms,elapsed_ms\na,40000,1000\na,40100,1000\nb,4000,1000\nb,4010,1000\n")
              .out),
      "Running alone, both are charged the same slots");
}

}  // namespace bqworth::test
