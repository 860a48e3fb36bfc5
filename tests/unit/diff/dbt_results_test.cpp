// The gate on dbt's run_results.json. A TiB costs $6.25 on demand.
#include <fmt/core.h>

#include <array>

#include "support/memory_folder.hpp"
#include "unit/diff/dbt_runs.hpp"

namespace bqworth::test {
namespace {

DbtNode with_sql(const std::string& name, const std::string& sql, double billed = tib) {
  return {name, billed, 1, "CREATE TABLE", "success", sql};
}

DbtNode reported_as(const std::string& name, const std::string& members) {
  return {name, 0, 0, "", "success", "", members};
}

Gated gated_runs(const DbtRun& before, const DbtRun& after, Words more = {}) {
  return gated(run_results(before), run_results(after), std::move(more));
}

}  // namespace

TEST_CASE("a node without usable figures passes no gate, and the message says what to do") {
  const std::vector<std::array<std::string, 3>> cases{
      {R"("adapter_response": {"job_id": "j", "bytes_billed": 0, "bytes_processed": 0, "slot_ms": 0})",
       "closing DROP", "bqworth sql jobs"},
      {R"("adapter_response": {"code": "CREATE TABLE", "job_id": "j", "bytes_processed": 0})",
       "no figure for billed bytes", "bqworth sql jobs"},
      {R"("adapter_response": {}, "batch_results": {"successful": [["a", "b"]], "failed": []})",
       "microbatch", "--where"},
      {R"("adapter_response": {}, "relation_name": "`p`.`d`.`b`", "batch_results": null)",
       "dbt docs generate", "dbt build"}};
  for (const auto& each : cases) {
    const DbtRun lacking{{"a"}, reported_as("b", each[0])};
    for (const Gated& gate :
         {gated_runs({{"a"}, {"b"}}, lacking), gated_runs(lacking, {{"a"}, {"b"}})}) {
      CHECK(gate.code == 3);
      CHECK(gate.change() == 0);
      CHECK_CONTAINS(gate.message(), each[1]);
      CHECK_CONTAINS(gate.message(), each[2]);
    }
    // Even if b is now free, 2 TiB have become 5.
    CHECK(gate_code({{"a"}, {"b"}}, {{"a", 5 * tib}, lacking[1]}) == 1);
    CHECK(gate_code({{"a"}, {"b"}}, lacking, {"10%"}, {"--where", "unique_id!=model.shop.b"}) == 0);
  }
}

TEST_CASE("an edited snapshot is not judged by its MERGE") {
  const auto snapshot = [](const char* sql) {
    return DbtRun{{"snapshot.shop.s", tib, 1, "MERGE", "success", sql}};
  };
  CHECK(gate_code(snapshot("select 1"), snapshot("select 1")) == 0);
  CHECK(gate_code(snapshot("select 1"), snapshot("select * from everything")) == 3);
}

TEST_CASE("a table that becomes a view is no saving, and its readers may take on its cost") {
  const DbtRun before{{"orders"}, {"reader"}};
  for (const DbtNode& view :
       {DbtNode{"orders", 0, 0, "CREATE VIEW"},
        reported_as("orders", R"("adapter_response": {}, "relation_name": null)")}) {
    const Gated same = gated_runs(before, {view, {"reader"}});
    CHECK(same.code == 0);
    CHECK(same.change() == 0);
    CHECK(same.json["items"].named("model.shop.orders")["reason"].text() == "now a view");
    CHECK(gate_code(before, {view, {"reader", 2 * tib}}) == 3);
    CHECK(gate_code(before, {view, {"reader", 3 * tib}}) == 1);
    CHECK(gate_code(before, {view}) == 3);
  }
  const Gated table =
      gated_runs({{"orders", 0, 0, "CREATE VIEW"}, {"reader", 3 * tib}}, {{"orders"}, {"reader"}});
  CHECK(table.code == 0);
  CHECK(table.change() == near(-6.25));
}

TEST_CASE("renamed models are matched by their SQL, with their readers and tests") {
  const DbtRun before{
      with_sql("orders", "select * from `p`.`prod`.`raw`"),
      with_sql("daily", "select day from `p`.`prod`.`orders`", 2 * tib),
      with_sql("test.shop.unique_daily.1", "select 1 from `p`.`prod`.`daily`", 3 * tib)};
  DbtRun after{with_sql("test.shop.unique_by_day.2", "select 1 from `p`.`ci`.`by_day`", 3 * tib),
               with_sql("sales", "select *  from `p`.`ci`.`raw`"),
               with_sql("by_day", "select day from `p`.`ci`.`sales`", 2 * tib)};
  const Gated gate = gated_runs(before, after);
  CHECK(gate.code == 0);
  CHECK(gate.change() == 0);
  CHECK(gate.json["items"].size() == 3);
  CHECK(gate.json["items"].named("model.shop.by_day")["former_name"].text() == "model.shop.daily");

  const MemoryFolder files;
  const std::string volumes = files.write("v.csv", "name,runs_per_month\norders,100\n*,1\n");
  after[1].billed = 2 * tib;
  CHECK(gate_code(before, after) == 1);
  CHECK(diff_json(before, after, {"--volume", volumes})["change_per_month.on-demand.value"]
            .number() == near(625));
}

TEST_CASE("only one model takes the place of another, and one that is merely alike may be new") {
  const std::string sql = "select day, shop, item, sum(price) as total from raw group by all";
  const DbtRun before{with_sql("old", sql)};
  CHECK(gate_code(before, {with_sql("a", sql), with_sql("b", sql)}) == 1);
  CHECK(gate_code(before, {with_sql("new", "select * from other")}) == 1);
  CHECK(gate_code({with_sql("old", "select 1 from `old`")},
                  {with_sql("new", "select 1 from `new`")}) == 0);
  const Gated edited = gated_runs(before, {with_sql("new", sql + " limit 9")});
  CHECK(edited.code == 3);
  CHECK_CONTAINS(edited.message(), "model.shop.old renamed and edited");
  CHECK(gate_code(before, {with_sql("new", sql + " limit 9", 2 * tib)}) == 1);
  // Without SQL, the very same bytes show a rename.
  CHECK(gate_code({{"old"}}, {{"new"}}) == 0);
  CHECK(gate_code({{"old"}}, {{"new", tib - mib}}) == 1);
  CHECK(gate_code({{"old", 10 * mib}}, {{"new", 10 * mib}}) == 1);
}

TEST_CASE("a run that had nothing to do passes") {
  const DbtNode idle = reported_as("totals", R"("adapter_response": {"code": "skip"})");
  const DbtNode ephemeral = reported_as("cte", R"("adapter_response": {}, "relation_name": null)");
  for (const DbtRun& after :
       {DbtRun{}, DbtRun{{"operation.shop.hook", 0, 0, ""}}, DbtRun{idle}, DbtRun{ephemeral},
        DbtRun{{"a", 0, 0, "", "reused"}}, DbtRun{{"a"}, idle}}) {
    const Gated gate = gated_runs({{"a"}, {"totals"}}, after);
    CHECK(gate.code == 0);
    CHECK(gate.change() == 0);
    CHECK(gate.json["complete.on-demand"].flag());
  }
  CHECK(gate_code({}, {}) == 0);
  // An empty list of jobs does not say that nothing ran.
  CHECK(gated("name,billed_tib\na,1\n", R"({"jobs": []})").code == 3);
}

TEST_CASE("an empty BEFORE, or the results of another command, is no baseline") {
  const Gated empty = gated_runs({}, {{"a"}});
  CHECK(empty.code == 3);
  CHECK_CONTAINS(empty.message(), "BEFORE is empty");
  CHECK(gate_code({}, {{"a"}}, {"$7"}) == 0);
  const DbtRun freshness{{"source.shop.raw.orders", 10 * mib, 1, "SELECT", "pass"}};
  CHECK(gate_code({{"a"}}, freshness, {"$7"}) == 3);
  CHECK(gate_code(freshness, {{"a"}}) == 3);
  CHECK(gate_code(freshness, freshness) == 0);
}

TEST_CASE("an incremental model that was built in full is told how to be compared") {
  const Gated gate = gated_runs({{"a", gib, 1, "MERGE"}}, {{"a"}});
  CHECK(gate.code == 3);
  CHECK_CONTAINS(gate.message(), "built in full");
  CHECK_CONTAINS(gate.message(), "dbt clone");
  CHECK(gate_code({{"a"}}, {{"a", 2 * tib, 1, "MERGE"}}) == 1);
}

TEST_CASE("the models that a change did not touch are one line") {
  DbtRun before{{"edited"}};
  for (int i = 0; i < 42; ++i) before.push_back({fmt::format("untouched_{}", i)});
  DbtRun all = before;
  all[0].billed = 2 * tib;
  for (const DbtRun& after : {DbtRun{all[0]}, all}) {
    const std::string out = diffed(before, after, {"--format", "markdown", "--details"}).out;
    CHECK_CONTAINS(out, "42 items");
    CHECK(!contains(out, "untouched"));
  }
}

TEST_CASE("an edited view is judged by its readers, and not at all without one") {
  const auto view = [](const char* name, const char* sql) {
    return DbtNode{name, 0, 0, "CREATE VIEW", "success", sql};
  };
  const DbtNode between = view("w", "select * from `p`.`d`.`v`");
  const DbtNode reader = with_sql("reader", "select * from `p`.`d`.`w`");
  const DbtRun before{view("v", "select 1"), between, reader, {"other"}};
  const DbtNode edited = view("v", "select * from huge");
  CHECK(gate_code(before, {edited, between, reader}) == 0);
  CHECK(gate_code(before, {before[0]}) == 0);
  CHECK(gate_code(before, {edited, {"other"}}) == 3);
  // Its readers were selected, so it has none.
  const Gated leaf =
      gated(run_results(before), run_results({edited}, R"("select": ["state:modified+"])"));
  CHECK(leaf.code == 0);
  CHECK(!leaf.json["complete.on-demand"].flag());
  CHECK(gate_code(before, {edited}) == 3);
  CHECK(!contains(diffed(before, {edited}).out, "No change"));
}

TEST_CASE("a table built with much slot time and no billed bytes is no saving") {
  const Gated hidden = gated_runs({{"a"}, {"b"}}, {{"a"}, {"b", 0, 20}});
  CHECK(hidden.code == 3);
  CHECK(hidden.change() == 0);
  CHECK(gate_code({{"a", 0, 20}}, {{"a"}}) == 3);
  CHECK(gated_runs({{"a"}}, {{"a", 0, 0.001}}).change() == near(-6.25));
  const DbtRun generated{with_sql("days", "select 1", 0)};
  CHECK(gate_code(generated, generated) == 0);
}

}  // namespace bqworth::test
