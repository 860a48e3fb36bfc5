// What dbt's command line, in `args`, says of a run's figures. All runs are synthetic.
#include "support/memory_folder.hpp"
#include "unit/diff/dbt_runs.hpp"

namespace bqworth::test {

TEST_CASE("a dbt run on no rows, or on a sample, is in doubt") {
  const MemoryFolder files;
  const auto doubt = [&](const std::string& args) {
    const std::string run = files.write("run.json", run_results({{"a"}}, args));
    return ask({"bill", run, "--scenario", "on-demand"}).note("partial-data");
  };
  CHECK_CONTAINS(doubt(R"("empty": true)"), "without --empty");
  CHECK_CONTAINS(doubt(R"("sample": {"start": "2026-05-29"})"), "without --sample");
  CHECK_CONTAINS(doubt(R"("sample": "3 days")"), "without --sample");
  CHECK(doubt(R"("empty": false, "sample": null)") == "");
}

TEST_CASE("a column called args may hold any text") {
  const MemoryFolder files;
  CHECK(run_program({"bill", files.write("a.csv", "args,billed_tib\n{day: 1},1\n")}).code == 0);
}

TEST_CASE("a build on no rows or on a sample is no saving and no baseline") {
  const std::string whole = run_results({{"a"}});
  for (const char* args : {R"("empty": true)", R"("sample": "3 days")"}) {
    const std::string partial = run_results({{"a", gib}}, args);
    for (const Gated& gate :
         {gated(whole, partial), gated(partial, whole), gated(partial, partial)}) {
      CHECK(gate.code == 3);
      CHECK(gate.json["change.on-demand.value"].is_null());
      CHECK_CONTAINS(gate.message(), "without --empty and --sample");
    }
  }
}

TEST_CASE("results that a later dbt command overwrote pass no gate") {
  const auto from = [](const std::string& command, const DbtRun& nodes) {
    return run_results(nodes, R"("which": ")" + command + '"');
  };
  const DbtNode test{"test.shop.t", gib, 1, "SELECT", "pass"};
  const std::string build = from("build", {{"a"}, {"b"}, test});
  for (const std::string& later : {from("test", {test}), from("retry", {{"a"}}),
                                   from("compile", {}), from("show", {{"a", tib, 1, "SELECT"}})}) {
    CHECK(gated(build, later).code == 3);
    CHECK_CONTAINS(gated(build, later).json.note("unlike-commands"), "AFTER is from `dbt ");
    CHECK(!gated(build, later).json["complete.on-demand"].flag());
    CHECK(gated(later, build).code == 3);
  }
  CHECK(gated(build, from("clone", {{"a", 0, 0}})).json["change.on-demand.value"].is_null());
  CHECK(gated(build, from("run", {{"a"}, {"b"}})).code == 0);
  CHECK(gated(build, from("build", {test})).code == 0);
  CHECK(gated(from("test", {test}), from("test", {test})).code == 0);
}

TEST_CASE(
    "a model that may be deleted makes up for a rise, and one that was not selected does not") {
  const auto code = [](const DbtRun& after, const std::string& args) {
    return gated(run_results({{"a"}, {"b"}, {"big", 4 * tib}}), run_results(after, args)).code;
  };
  const DbtRun split{{"a"}, {"b"}, {"half", 2 * tib}, {"rest", 2 * tib}};
  const std::string all = R"("select": [], "exclude": [])";
  const std::string modified = R"("select": ["state:modified+"])";
  CHECK(code(split, all) == 3);
  CHECK(code(split, "") == 3);
  CHECK(code(split, modified) == 1);
  CHECK(code({{"a"}, {"b"}, {"half", 2 * tib}, {"rest", 3 * tib}}, all) == 1);
  CHECK(code({{"a", 2 * tib}}, modified) == 1);
  CHECK(code({{"a", 2 * tib}}, "") == 1);
  CHECK(code({{"a", 5 * tib, 1, "CREATE TABLE", "success", "with __dbt__cte__big as (select 1)"}},
             modified) == 3);
}

}  // namespace bqworth::test
