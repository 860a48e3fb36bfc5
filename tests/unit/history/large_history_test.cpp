// A synthetic history with enough rows for every loop to be split among threads.
#include <fmt/core.h>

#include <random>

#include "pricing/capacity/demand.hpp"
#include "support/memory_folder.hpp"
#include "unit/history/histories.hpp"

namespace bqworth::test {

TEST_CASE("a large history gives the known totals, and the same bytes on any threads") {
  constexpr std::size_t count = 160'000;
  std::mt19937_64 random(1);
  std::string csv = "job_id,parent_job_id,start_ms,end_ms,slot_ms,billed_bytes,team\n";
  double billed = 0;
  for (std::size_t job = 0; job < count; ++job) {
    const auto start = 1'767'600'000'000 + job * 2000 + random() % 90'000;
    const std::string figures = fmt::format("{},{},{},{}", start, start + random() % 20'000,
                                            random() % 900'000, (job % 999) << 20);
    billed += static_cast<double>(job % 999) * mib;
    const std::string row = fmt::format("j{},,{},t{}\n", job, figures, job % 5);
    csv += row;
    if (job % 50 == 0) csv += row;
    if (job % 70 == 0) csv += fmt::format("s{0},j{0},{1},\n", job, figures);
  }
  const MemoryFolder files;
  const std::string file = files.write("jobs.csv", csv);
  const auto run = [&](Words words, const char* threads) {
    words.insert(words.end(), {file, "--format", "json", "--draws", "100", "--threads", threads});
    return run_program(words).out;
  };

  const Words bill{"bill", "--by", "team"};
  const std::string alone = run(bill, "1");
  CHECK(Json(alone)["totals"]["jobs"].number() == count);
  CHECK(Json(alone)["totals"]["billed_bytes"].number() == billed);
  CHECK(Json(alone)["groups"].size() == 5);
  CHECK(run(bill, "3") == alone);
  const std::string plan = run({"plan"}, "1");
  CHECK(Json(plan)["best"]["cost"].number() > 0);
  CHECK(run({"plan"}, "3") == plan);
}

TEST_CASE("demand is the sum of its loads, however many there are and whoever adds them") {
  constexpr Span period{1000, 21'000};
  std::mt19937 random(1);
  for (const int loads : {10, 3000, 30'000}) {
    CAPTURE(loads);
    std::vector<SlotMicros> expected(static_cast<std::size_t>(period.end));
    std::vector builders(3, DemandBuilder(period));
    for (int i = 0; i < loads; ++i) {
      const auto start = static_cast<Second>(random() % 21'000);
      const Load load{{start, start + 1 + i % 9}, 1 + i};
      builders[i % 10 == 0 ? 0 : 1 + i % 2].add(load);
      const Span inside = load.span.within(period);
      for (Second second = inside.start; second < inside.end; ++second)
        expected[second] += load.each;
    }
    builders[0].add(std::move(builders[1]));
    builders[0].add(std::move(builders[2]));
    const Demand demand = builders[0].finish();
    std::vector<SlotMicros> built(expected.size());
    for (std::size_t i = 1; i < demand.steps.size(); ++i) {
      std::fill(built.begin() + demand.steps[i - 1].start, built.begin() + demand.steps[i].start,
                demand.steps[i - 1].each);
    }
    CHECK(built == expected);
  }
}

}  // namespace bqworth::test
