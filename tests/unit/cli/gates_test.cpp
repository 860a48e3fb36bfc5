#include "support/models.hpp"
#include "unit/history/histories.hpp"

namespace bqworth::test {
namespace {

Printed requiring(const std::string& model, const char* chance,
                  const Words& scenarios = {"on-demand"}) {
  Words words{"decide", "-", "--require", chance};
  for (const std::string& scenario : scenarios) words.insert(words.end(), {"--scenario", scenario});
  return run_program(words, model);
}

}  // namespace

TEST_CASE("--require holds the chance of a saving against a threshold") {
  // It pays above 2000 / 12 / 1.25 = 133.3 queries a month, which is 80% of this range.
  const std::string model = replaced(migration(), "400 / month", "uniform(100, 266.667) / month");
  CHECK(requiring(model, "79%").code == 0);
  CHECK(requiring(model, "81%").code == 1);
  CHECK(requiring(model, "50%", {"on-demand", "enterprise"}).code == 1);
  CHECK(requiring(replaced(model, ", billed = \"0.8 TiB\"", ""), "50%").code == 3);
  CHECK_CONTAINS(refusal({"decide", "-", "--require", "90%"}, model), "--scenario");
  CHECK(run_program({"decide", "-", "--require", "50%"}, "scenarios = [\"on-demand\"]\n" + model)
            .code == 0);
}

TEST_CASE("--require needs the same proposal to save under every scenario") {
  const std::string model =
      migration() + "[[option]]\nname = \"lean\"\nquery = { slot_ms = 10, billed = \"2 TiB\" }\n";
  CHECK(requiring(model, "90%", {"on-demand"}).code == 0);
  CHECK(requiring(model, "90%", {"enterprise"}).code == 0);
  CHECK(requiring(model, "90%", {"on-demand", "enterprise"}).code == 1);
}

TEST_CASE("--budget holds the projected month against an amount") {
  std::vector<MadeJob> jobs;
  jobs.reserve(11);
  for (int day = 0; day < 10; ++day) jobs.push_back({day * day_s + hour_s, 60});
  const auto code = [&](const char* budget) {
    return run_program({"bill", "-", "--scenario", "on-demand", "--from", "2026-01-05", "--to",
                        "2026-01-14", "--budget", budget},
                       history_of(jobs))
        .code;
  };
  // A TiB a day is 6.25 * 730 / 24 = $190.10 a month.
  CHECK(code("191") == 0);
  CHECK(code("$190") == 1);
  CHECK(code("2280 / year") == 1);
  jobs.push_back({day_s, 60, 1, -1});
  CHECK(code("191") == 3);
  CHECK(code("190") == 1);
  CHECK(run_program({"bill", "-", "--scenario", "on-demand", "--budget", "5"}, "billed_bytes\n5\n")
            .code == 3);
  CHECK_CONTAINS(refusal({"bill", "-", "--budget", "5"}, history_of(jobs)), "--scenario");
}

TEST_CASE("a failed gate still writes its report, which says so in every format") {
  const auto printed = [](const char* format) {
    const Printed run = run_program(
        {"decide", "-", "--scenario", "enterprise", "--require", "90%", "--format", format},
        migration());
    CHECK(run.code == 1);
    return run.out;
  };
  CHECK(Json(printed("json"))["gate.outcome"].text() == "failed");
  CHECK_CONTAINS(printed("junit"), R"(failures="1" errors="0")");
  for (const char* format : {"text", "markdown", "html", "csv"})
    CHECK_CONTAINS(printed(format), "Gate failed");
}

}  // namespace bqworth::test
