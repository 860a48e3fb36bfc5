// A TiB costs $6.25 on demand, and a slot-hour $0.06 on Enterprise.
#include "engine/diff.hpp"

#include "support/memory_folder.hpp"
#include "unit/diff/dbt_runs.hpp"

namespace bqworth::test {

TEST_CASE("a diff lists the largest change first, and counts matched and added items") {
  const Json json = diff_json(
      {{"same"}, {"up"}, {"down", 4 * tib}, {"gone", 9 * tib}, {"broken"}},
      {{"new", 2 * tib}, {"same"}, {"up", 2 * tib}, {"down"}, {"broken", 0, 0, "", "error"}});
  const std::vector<std::pair<std::string, std::string>> expected{
      {"down", "changed"}, {"new", "added"},         {"up", "changed"},
      {"gone", "removed"}, {"broken", "unmeasured"}, {"same", "unchanged"}};
  REQUIRE(json["items"].size() == 6);
  for (int i = 0; const auto& [name, status] : expected) {
    CHECK(json["items"][i]["name"].text() == "model.shop." + name);
    CHECK(json["items"][i++]["status"].text() == status);
  }
  CHECK(json["change.on-demand.value"].number() == 0);  // -3 + 2 + 1 TiB
  CHECK(json["cost_before.on-demand"].number() == near(6 * 6.25));
  CHECK(json["items.3.change.on-demand"].is_null());
  CHECK_CONTAINS(json.note("last-statement"), "last statement");
}

TEST_CASE("a model that was not selected, was skipped or failed is no saving") {
  const DbtRun before{{"a"}, {"b", 50 * tib}};
  CHECK(gate_code(before, {{"a", 2 * tib}}) == 1);
  for (const DbtNode& b : DbtRun{
           {"b", 0, 0, "", "skipped"}, {"b", 0, 0, "", "error"}, {"b", 0, 0, "MERGE", "error"}}) {
    CHECK(gate_code(before, {{"a", 2 * tib}, b}) == 1);
    CHECK(gate_code(before, {{"a"}, b}) == 0);
  }
  // A test that fails has run its query.
  CHECK(gate_code({{"test.shop.t"}}, {{"test.shop.t", 2 * tib, 1, "SELECT", "fail"}}) == 1);
}

TEST_CASE("a limit is passed only by going above it, and two limits only together") {
  const DbtRun before{{"a", 10 * tib}};
  const DbtRun after{{"a", 11 * tib}};
  CHECK(gate_code(before, after, {"10%"}) == 0);
  CHECK(gate_code(before, after, {"9.99%"}) == 1);
  CHECK(gate_code(before, after, {"$6.25"}) == 0);
  CHECK(gate_code(before, after, {"6 USD"}) == 1);
  CHECK(gate_code(before, after, {"5%", "$7"}) == 0);
  CHECK(gate_code(before, after, {"11%", "$6"}) == 0);
  CHECK(gate_code(before, after, {"5%", "$6"}) == 1);
  CHECK(gate_code(before, after, {"$62"}, {"--volume", "10 / month"}) == 1);
  CHECK(gate_code(before, after, {"$63"}, {"--volume", "10 / month"}) == 0);
  CHECK(gate_code(before, {{"new", mib}}, {"500%"}) == 1);
}

TEST_CASE("a gate cannot be judged when a query has no price, or nothing was measured") {
  CHECK(gate_code({{"a"}, {"b"}}, {{"a"}, {"b", -1}}) == 3);
  CHECK(gate_code({{"a"}, {"b", -1}}, {{"a"}, {"b"}}) == 3);
  CHECK(gate_code({{"a"}}, {{"a"}, {"python", 0, 0, ""}}) == 3);
  CHECK(gate_code({{"a"}}, {{"a", 0, 0, "", "skipped"}}) == 3);
  CHECK(diff_json({{"a"}}, {{"a", -1}})["change.on-demand.value"].is_null());
  CHECK(!diff_json({{"a"}, {"b"}}, {{"a"}, {"b", -1}})["complete.on-demand"].flag());

  const DbtRun exempt{{"a"}, {"seed.shop.s", 0, 0, ""}, {"operation.shop.hook", 0, 0, ""}};
  CHECK(gate_code(exempt, exempt) == 0);
  CHECK(diff_json(exempt, exempt)["items"].size() == 1);
}

TEST_CASE(
    "a full build is not compared with an incremental one, and passes only if it cannot matter") {
  const DbtRun before{{"a", 100 * tib}, {"b", gib, 1, "MERGE"}};
  const Json json = diff_json(before, {{"a", 100 * tib}, {"b", 50 * tib}});
  CHECK(json["items"].named("model.shop.b")["status"].text() == "unmeasured");
  CHECK(json["change.on-demand.value"].number() == 0);
  CHECK_CONTAINS(json.note("not-comparable"), "model.shop.b");
  CHECK(gate_code(before, {{"a", 100 * tib}, {"b", 50 * tib}}) == 3);
  CHECK(gate_code(before, {{"a", 100 * tib}, {"b", 5 * tib}}) == 0);
  CHECK(gate_code({{"a"}, {"b", 50 * tib}}, {{"a", 2 * tib}, {"b", gib, 1, "MERGE"}}) == 1);
  CHECK(gate_code({{"a", 0, 0, "CREATE VIEW"}}, {{"a"}}) == 1);
  // The first of a side's runs built the table, and the second is the one to compare.
  CHECK(gate_code({{"b", gib, 1, "MERGE"}}, {{"b"}, {"b", gib, 1, "MERGE"}}) == 0);
}

TEST_CASE("volumes by name weigh each item, and one that is missing is not zero") {
  const MemoryFolder files;
  const DbtRun before{{"hourly"}, {"weekly"}};
  const DbtRun after{{"hourly", 2 * tib}, {"weekly", 3 * tib}};
  for (const std::string& file :
       {files.write("a.toml", "model.shop.hourly = \"1 / hour\"\n\"*\" = \"4 / month\"\n"),
        files.write("b.csv", "Name;Volume\r\nhourly;24 / day\r\nshop.weekly;4 / month\r\n"),
        files.write("c.csv", "name,runs_per_month\nhourly,730\nweekly,4\n")}) {
    CHECK(
        diff_json(before, after, {"--volume", file})["change_per_month.on-demand.value"].number() ==
        near(738 * 6.25));
  }
  const std::string partial = files.write("d.csv", "name,volume\nweekly,4 / month\n");
  CHECK(diff_json(before, after, {"--volume", partial})["change_per_month.on-demand.value"]
            .is_null());
  CHECK(gate_code(before, after, {"$1000"}, {"--volume", partial}) == 3);
  CHECK_CONTAINS(diffed(before, after,
                        {"--volume", files.write("e.csv", "name,volume\na,1 / day\na,2 / day\n")})
                     .err,
                 "e.csv:3");
}

TEST_CASE("other jobs are matched by a name, by their files' names, or as runs of one query") {
  const MemoryFolder files;
  const auto change = [](const std::string& before, const std::string& after, Words more = {}) {
    more.insert(more.begin(), {"diff", before, after});
    return ask(more)["change.on-demand.value"].number();
  };
  CHECK(change(files.write("a.csv", "variant,billed_tib\nx,1\nx,1\ny,5\n"),
               files.write("b.csv", "variant,billed_tib\ny,5\nx,3\n")) == near(12.5));
  const std::string one = files.write("old/q.csv", "billed_tib\n1\n1\n");
  CHECK(change(one, files.write("new/q.csv", "billed_tib\n2\n")) == near(6.25));
  files.write("new/r.csv", "billed_tib\n8\n");
  CHECK(change(files.path("old"), files.path("new"), {"--by", "file"}) == near(9 * 6.25));
  CHECK_CONTAINS(refusal({"diff", files.path("old"), files.path("new")}), "--by KEY");

  files.write("target/manifest.json", R"({"nodes": {}})");
  const std::string results = files.write("target/run_results.json", run_results({{"a"}}));
  CHECK(change(results, files.path("target")) == 0);
}

TEST_CASE("a dbt test from the cache is no saving, and is judged only if its SQL is the same") {
  const MemoryFolder files;
  const auto side = [&](const char* name, const std::string& sql, const std::string& used) {
    return files.write(
        name, replaced(run_results({{"a"}}), "[",
                       R"([{"unique_id": "test.t", "compiled_code": ")" + sql +
                           R"(", "adapter_response": {"code": "SELECT", )" + used + "}},"));
  };
  const std::string cached = R"("bytes_billed": 0, "bytes_processed": 0)";
  Words words{"diff",
              side("before.json", "SELECT 1", R"("bytes_billed": 1e12, "slot_ms": 5)"),
              side("after.json", "SELECT 1", cached),
              "--scenario",
              "on-demand",
              "--fail-above",
              "1%"};
  CHECK(ask(words)["change.on-demand.value"].number() == 0);
  std::swap(words[1], words[2]);
  CHECK(ask(words)["change.on-demand.value"].number() == 0);
  words[2] = side("edited.json", "SELECT 2", cached);
  CHECK(run_program(words).code == 3);
}

TEST_CASE("a failed model makes the report incomplete") {
  const Printed broken = diffed({{"a"}, {"b", 2 * tib}}, {{"a"}, {"b", 0, 0, "", "error"}});
  CHECK_CONTAINS(broken.out, "(incomplete)");
  CHECK_CONTAINS(unwrapped(broken.out), "1 item failed or did not start, which cost $12.50");
  CHECK_CONTAINS(
      unwrapped(
          diffed({{"a"}}, {{"a", 2 * tib}}, {"--fail-above", "10%", "--fail-above", "$50"}).out),
      "above 10% but within $50.00");
}

TEST_CASE("a name in the file of volumes that misses its item does not pass the gate") {
  const MemoryFolder files;
  const auto code = [&](const std::string& name) {
    return gate_code(
        {{"orders"}}, {{"orders", 2 * tib}}, {"$50"},
        {"--volume", files.write("v.csv", "model,runs_per_day\n" + name + ",24\n*,0.1\n")});
  };
  CHECK(code("orders") == 1);
  CHECK(code("Order") == 3);
  CHECK(code("odrers") == 3);
  CHECK(code("model_shop_orders") == 3);
  CHECK(code("orders,0.1\ncustomers") == 0);  // no item took "*"
  CHECK(code("model.*") == 2);
}

TEST_CASE("a side may be a folder of dbt's target folders") {
  const MemoryFolder files;
  for (const auto& [file, billed] :
       {std::pair{"1/run_results.json", 1}, {"1/run_results_2.json", 2}, {"2/run_results.json", 6}})
    files.write(std::string("after/") + file, run_results({{"a", billed * tib}}));
  for (const char* file : {"1/manifest.json", "2/manifest.json", "2/compiled/a.sql", "README.md"})
    files.write(std::string("after/") + file, R"({"nodes": {}})");
  const std::string before = files.write("before.json", run_results({{"a"}}));
  CHECK(ask({"diff", before, files.path("after")})["change.on-demand.value"].number() ==
        near(12.5));
  CHECK_CONTAINS(refusal({"diff", before, files.path("after/1/manifest.json")}),
                 "run_results.json");
}

TEST_CASE("a limit that could be misread is refused") {
  const DbtRun run{{"a"}};
  CHECK_CONTAINS(diffed(run, run, {"--fail-above", "0"}).err, "single quotes");
  CHECK_CONTAINS(diffed(run, run, {"--fail-above", "5%", "--fail-above", "6%"}).err,
                 "second limit");
  CHECK(diffed(run, run, {"--fail-above", "€50"}).code == 2);
  CHECK_CONTAINS(refusal({"diff", "a.json", "b.json", "--fail-above", "5%"}), "--scenario");
}

TEST_CASE("the engine answers a diff of files in memory, with its verdict and its gate") {
  Sources sources;
  sources.add("before.json", run_results({{"a"}}));
  sources.add("after.json", run_results({{"a", 3 * tib}}));
  DiffRequest request{{{"before.json"}}, {{"after.json"}}};
  request.scenarios.asked_for = {{Setting::Kind::value, "scenario", "on-demand", {}, {}}};
  request.share_limit = Setting{Setting::Kind::value, "limit", "10%", {}, {}};
  const ScenarioDiff totals = answer(request, sources).scenarios.at(0);
  CHECK(totals.per_run.change.value.count() == near(12.5));
  CHECK(totals.verdict == DiffVerdict::rise);
  REQUIRE(totals.check);
  CHECK(totals.check->outcome == GateOutcome::failed);
  CHECK(totals.check->reason == IncreaseCheck::Reason::surely_above);
}

}  // namespace bqworth::test
