// `measure` as a call, on a suite in memory and the stand-in BigQuery.
#include "bigquery/measure.hpp"
#include "unit/measure/bench.hpp"

namespace bqworth::test {

TEST_CASE("the answer on a suite holds its checks and what is left to do") {
  Bench bench;
  Sources sources;
  sources.add("suite.toml", content_of(bench.suite));
  bigquery::Connection connection({bench.bigquery.url(), {}}, unit::wall_second * 60,
                                  {WallTime(1), [] { return false; }, [](const std::string&) {}});
  const auto connect = [&]() -> bigquery::Connection& { return connection; };
  bigquery::MeasureRequest request{.suite_path = "suite.toml", .results_path = bench.results};

  const MeasureResult dry = answer(request, sources, connect);
  CHECK(dry.left.runs == 4);
  CHECK(dry.left.cost.count() == near(4 * eighth_tib_cost));

  request.budget = Setting{Setting::Kind::value, "budget", "1", {}, {}};
  const MeasureResult short_of_money = answer(request, sources, connect);
  CHECK(short_of_money.completion.outcome == GateOutcome::unjudged);
  CHECK(short_of_money.halt.value_or(Halt()).next_job == "c / b, pass 1");

  request.budget->text = "100";
  request.check_rows = true;
  const MeasureResult done = answer(request, sources, connect);
  CHECK(done.completion.outcome == GateOutcome::passed);
  CHECK(done.left.jobs == 0);
  REQUIRE(done.row_checks.size() == 1);
  CHECK(done.row_checks.front().outcome == GateOutcome::passed);
}

}  // namespace bqworth::test
