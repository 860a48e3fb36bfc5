// What jobs read and write, whose they are, and the filters on that. All jobs are synthetic; the
// fields are those of Google's references and dbt's run_results.json.
#include <doctest/doctest.h>

#include "job_files.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace bqworth::test {
namespace {

std::string key_cells(const std::string& file, const char* key) {
  return cells(read_text(file, asking({key}, {}, ScriptsAs::statements)), key);
}

bool filter_takes(const std::string& filter, std::string_view cell) {
  return JobFilter::parse(filter, {}).names(cell);
}

// The two hashes share nine digits. A TiB is $6.25.
const std::string join_hash = "714133dca" + std::string(55, '1');
const std::string build_hash = "714133dca" + std::string(55, '2');

std::string shop_jobs(int tib_of_join = 3) {
  const auto row = [](const std::string& id, int day, int tibs, const std::string& rest) {
    const std::string date = "2026-03-0" + std::to_string(day);
    return id + "," + date + " 05:00:00.1," + date + " 05:01:00.1,6000000," +
           std::to_string((1LL << 40) * tibs) + ",ann@example.com," + rest + "\n";
  };
  return "job_id,start_time,end_time,total_slot_ms,total_bytes_billed,user_email,query_hash,"
         "referenced_tables,destination_table\n" +
         row("a" + std::to_string(tib_of_join), 2, tib_of_join,
             join_hash + ",\"p.d.a,p.d.b,p.d.c\",") +
         row("b" + std::to_string(tib_of_join), 3, 2, build_hash + ",p.d.a,p.d.out") +
         row("c" + std::to_string(tib_of_join), 4, 1, ",,");
}

Json shop_bill(const char* option, const std::string& value) {
  return ask({"bill", "-", "--scenario", "on-demand", option, value}, shop_jobs());
}

double shop_cost(const std::string& filter) {
  return shop_bill("--where", filter)["scenarios"][0]["cost"].number();
}

}  // namespace

TEST_CASE("every source names the table that a job wrote") {
  for (
      const char* file : {
          R"({"slot_ms":1,"destination_table":{"project_id":"p","dataset_id":"d","table_id":"t$2026"}})",
          R"({"slot_ms":1,"destination_table":"{\"project_id\":\"p\",\"dataset_id\":\"d\",\"table_id\":\"t\"}"})",
          "slot_ms,destination_table\n1,p:d.t@0\n",
          R"(slot_ms,destination_table.project_id,destination_table.dataset_id,destination_table.table_id
1,p,d,t
)",
          "slot_ms,destination_project,destination_dataset,destination_table\n1,p,d,t\n",
          R"({"jobReference":{"jobId":"j"},"configuration":{"load":{"destinationTable":{"projectId":"p","datasetId":"d","tableId":"t"}}}})",
          R"({"protoPayload":{"metadata":{"jobChange":{"job":{"jobName":"projects/p/jobs/j","jobConfig":{"queryConfig":{"destinationTable":"projects/p/datasets/d/tables/t"}}}}}}})",
          R"({"protoPayload":{"serviceData":{"jobCompletedEvent":{"job":{"jobName":{"jobId":"j"},"jobConfiguration":{"query":{"destinationTable":{"projectId":"p","datasetId":"d","tableId":"t"}}}}}}}})",
          R"({"results":[{"unique_id":"model.s.t","relation_name":"`p`.`d`.`t`","adapter_response":{"job_id":"j","slot_ms":1}}]})",
      }) {
    INFO(file);
    CHECK(key_cells(file, "writes") == "p.d.t");
  }
  CHECK_SAYS(read_error("slot_ms\n1\n", asking({}, {"writes=t"})), "destination_table");
}

TEST_CASE("an anonymous table is no destination, but a dataset may start with an underscore") {
  const std::string digest(40, 'c');
  CHECK(key_cells("slot_ms,destination_table\n1,p._cache.anon12\n1,p._" + digest +
                      ".tmp\n1,p._script" + digest + ".tmp\n1,p._staging.t\n1,p.d.anon1\n",
                  "writes") == "|||p._staging.t|p.d.anon1");
  CHECK(key_cells(R"({"slot_ms":1,"destination_table":{"table_id":null}})", "writes").empty());
  CHECK(key_cells("slot_ms,referenced_tables\n1,\"p.d.t@17243,p.d.t$2026,x.com:p.d.u\"\n",
                  "table") == "p.d.t,x.com:p.d.u");
}

TEST_CASE("a script as one run writes all that its statements do") {
  const char* const file =
      "job_id,parent_job_id,slot_ms,destination_table\ns,,2,\na,s,1,d.y\nb,s,1,d.x\n";
  CHECK(cells(read_text(file, asking({"writes"})), "writes") == "d.x,d.y");
  CHECK(key_cells(file, "writes") == "d.y|d.x");
}

TEST_CASE("a pattern's star is any text, and all else must be as written") {
  CHECK(filter_takes("team~b*h", "both"));
  CHECK(filter_takes("team~*o*h*", "both"));
  CHECK_FALSE(filter_takes("team~b*t", "both"));
  CHECK_FALSE(filter_takes("team~ab*ba", "aba"));
  CHECK_FALSE(filter_takes("team~*", ""));
  CHECK_FALSE(filter_takes("team=b*h", "both"));
  CHECK(filter_takes("team=a~b", "a~b"));
  CHECK(filter_takes("table~shop.ord*", "acme.crm.users,acme.shop.orders"));
  CHECK(filter_takes("location~EUROPE-*", "europe-west6"));
  CHECK(JobFilter::parse("team!~b*", {}).text() == "team!~b*");
}

TEST_CASE("jobs are selected by what they join and write, and by the start of a hash") {
  CHECK(shop_cost("joins=d.b,a") == near(3 * 6.25));
  CHECK(shop_cost("joins!=d.b,a") == near(3 * 6.25));
  CHECK(shop_cost("reads=a") == near(5 * 6.25));
  CHECK(shop_cost("writes=d.out") == near(2 * 6.25));
  CHECK(shop_cost("writes!~o*") == near(4 * 6.25));
  CHECK(shop_cost("query=714133DC") == near(5 * 6.25));
  CHECK(shop_cost("query=714133dca2 (d.out)") == near(2 * 6.25));
  CHECK(shop_cost("day=2026-03-01") == near(3 * 6.25));  // 05:00 UTC is the evening before
  for (const char* filter : {"query=714133d", "joins=d.b,d.out"})
    CHECK_CONTAINS(refusal({"bill", "-", "--where", filter}, shop_jobs()), "no job has");
}

TEST_CASE("columns that are called as the keys are still filtered by") {
  const char* const file = "query,joins,slot_ms\nq1,2,1\nSELECT 1,3,2\n";
  for (const char* filter : {"query=q1", "joins=2", "query!=SELECT 1", "query!~*LECT*"})
    CHECK(counts(read_text(file, asking({}, {filter})).slot_time) == Counts{1});
}

TEST_CASE("a filter accepts the name of every group") {
  for (const std::string key : {"query", "table", "reads", "writes", "day", "user_email"}) {
    const Json groups = shop_bill("--by", key)["groups"];
    for (int i = 0; i < groups.size(); ++i) {
      INFO(key, " ", i);
      CHECK(shop_cost(key + "=" + groups[i]["name"].text()) >=
            groups[i]["cost.on-demand"].number());
    }
  }
}

TEST_CASE("a job's tables share its cost equally, so that they add up to the bill") {
  const Json bill = ask({"bill", "-", "--by", "reads"}, shop_jobs());
  const Json groups = bill["groups"];
  CHECK(groups.named("p.d.a")["cost.on-demand"].number() == near((1 + 2) * 6.25));
  CHECK(groups.named("p.d.a")["jobs"].number() == 2);
  CHECK(groups.named("p.d.b")["cost.on-demand"].number() == near(6.25));
  CHECK(groups.named("p.d.b")["slot_ms"].number() == near(2e6));
  double sum = 0;
  for (int i = 0; i < groups.size(); ++i) sum += groups[i]["cost.enterprise"].number();
  CHECK(sum == near(bill["scenarios"].named("enterprise")["cost"].number()));
}

TEST_CASE("every report shows a query by a short hash and its table") {
  const Scratch files;
  const std::string before = files.write("before.csv", shop_jobs());
  const std::string after = files.write("after.csv", shop_jobs(9));
  for (const Words& command :
       {Words{"bill", before, "--by", "query"}, Words{"plan", before, "--split-by", "query"},
        Words{"compare", before, "--by", "query"}, Words{"diff", before, after}}) {
    for (const char* format : {"text", "html"}) {
      Words words = command;
      words.insert(words.end(), {"--format", format});
      const std::string shown = unwrapped(run_program(words).out);
      CHECK_CONTAINS(shown, "714133dca1 (d.a +2)");
      CHECK_FALSE(contains(shown, join_hash.substr(0, 20)));
      CHECK_FALSE(contains(shown, "ann@"));
    }
  }
  CHECK(shop_bill("--by", "query")["groups"][0]["name"].text() == join_hash);
}

TEST_CASE("dbt's comment names the node, before or after the query and for a script's statements") {
  const char* const file = R"(
    {"job_id":"a","slot_ms":1,"query":"\n/* {\"app\": \"dbt\", \"node_id\": \"model.s.a\"} */ select 1"}
    {"job_id":"b","slot_ms":1,"query":"/* x */ select 1\n/* {\"node_id\":\"model.s.b\"} */;\n"}
    {"job_id":"c","slot_ms":1,"query":"select '\"node_id\": \"no\"' /* x */"}
    {"job_id":"s","slot_ms":1,"query":"/* {\"node_id\": \"model.s.c\"} */ merge t"}
    {"job_id":"d","parent_job_id":"s","slot_ms":1,"query":"merge t"})";
  CHECK(key_cells(file, "node_id") == "model.s.a|model.s.b||model.s.c");
}

TEST_CASE("diff matches dbt's nodes by the spelling that both sides have") {
  const Scratch files;
  const std::string job =
      R"({"total_bytes_billed":1e12,"query":"/* {\"node_id\": \"model.s.a\"} */ x")";
  const std::string labelled = files.write("a.json", job + R"(,"labels":{"node_id":"model_s_a"}})");
  const Json items = ask({"diff", labelled, files.write("b.json", job + "}")})["items"];
  REQUIRE(items.size() == 1);
  CHECK(items[0]["name"].text() == "model.s.a");
}

TEST_CASE("a row for each table or label is one job with all its values") {
  const char* const tables =
      "job_id,slot_ms,project_id,dataset_id,table_id\na,1,p,shop,x\nb,2,p,crm,y\na,1,q,crm,y\n";
  CHECK(key_cells(tables, "table") == "crm.y,shop.x|crm.y");
  CHECK(key_cells(tables, "dataset_id") == "crm \u2016 shop|crm");
  CHECK(counts(read_text(tables, asking({}, {"dataset_id=crm"})).slot_time) == Counts{1, 2});
  CHECK(counts(read_text(tables, asking({}, {"dataset_id!=shop"})).slot_time) == Counts{2});
  CHECK(counts(read_text(tables, asking({}, {"project_id=q"})).slot_time) == Counts{1});
  CHECK(counts(read_text(tables, asking({}, {"joins=x,y"})).slot_time) == Counts{1});
  CHECK(key_cells("job_id,slot_ms,key,value\na,1,env,prod\na,1,team,ads\nb,1,env,dev\n",
                  "label:team") == "ads|");
}

TEST_CASE("a response to jobs.query is a job, unless it is still running") {
  const JobTable table = read_text(R"(
    {"jobReference":{"jobId":"a","location":"EU"},"jobComplete":true,"totalBytesBilled":"10485760","totalSlotMs":"40"}
    {"queryId":"b","location":"US","jobComplete":true,"cacheHit":true,"totalBytesProcessed":"0"}
    {"jobReference":{"projectId":"p"},"jobComplete":true,"totalBytesProcessed":"20971520"}
    {"jobReference":{"jobId":"c"},"jobComplete":false})");
  CHECK(counts(table.billed) == Counts{10 * mib, 0, 20 * mib});
  CHECK(table.outcome == std::vector{Outcome::succeeded, Outcome::cache_hit, Outcome::dry_run});
  CHECK(table.location[0] + table.location[1] == "euus");
  CHECK(left_out(table, "unfinished") == 1);
}

}  // namespace bqworth::test
