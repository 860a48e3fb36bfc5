// What a file does not say is neither free nor a default, and what it says twice counts once.
#include <fmt/core.h>

#include "support/memory_folder.hpp"
#include "unit/history/histories.hpp"

namespace bqworth::test {
namespace {

constexpr const char* one_tib = "1099511627776";

Json on_demand_bill_of(const std::string& jobs, const std::string& path = "-") {
  return ask({"bill", path, "--scenario", "on-demand"}, jobs);
}

double on_demand_cost(const std::string& jobs, const std::string& path = "-") {
  return on_demand_bill_of(jobs, path)["scenarios.0.cost"].number();
}

// A dbt run of one model that billed 1 TiB, and one with this response.
std::string dbt_run_with(const std::string& response) {
  return fmt::format(
      R"({{"results":[{{"unique_id":"model.s.a","status":"success","adapter_response":)"
      R"({{"code":"MERGE","job_id":"a","bytes_billed":{},"slot_ms":9}}}},)"
      R"({{"unique_id":"model.s.b","status":"success","adapter_response":{}}}]}})",
      one_tib, response);
}

}  // namespace

TEST_CASE("a dbt model that ran without figures is not free, and a view is") {
  const auto is_lower_bound = [](const std::string& response) {
    return on_demand_bill_of(dbt_run_with(response))["scenarios.0.cost_is_lower_bound"].flag();
  };
  CHECK(is_lower_bound("{}"));
  CHECK(is_lower_bound(R"({"job_id":"drop","bytes_billed":0,"bytes_processed":0,"slot_ms":0})"));
  CHECK(is_lower_bound(R"({"job_id":"fusion","code":"CREATE TABLE","bytes_processed":0})"));
  CHECK(!is_lower_bound(R"({"job_id":"v","code":"CREATE VIEW","bytes_processed":0})"));
  CHECK(!is_lower_bound(R"({"code":"skip"})"));
}

TEST_CASE("today's cost is known only where the files say how each job was paid for") {
  const auto today = [](const std::string& jobs) {
    return on_demand_bill_of(jobs)["current.cost"];
  };
  CHECK(today(history_of({{}})).is_null());
  CHECK(!contains(said("bill", {{}}), "(current)"));
  // JSON may leave out a null.
  CHECK(today(history_of({{.more = R"("reservation_id":null)"}, {}})).number() == near(12.5));
  CHECK(today(history_of({{.more = R"("edition":"ENTERPRISE")"}})).is_null());
  const auto listed = [](const char* type) {
    return fmt::format(R"({{"jobReference":{{"jobId":"a"}},"statistics":{{"query":)"
                       R"({{"statementType":"{}","totalBytesBilled":"{}"}}}}}})",
                       type, one_tib);
  };
  CHECK(today(listed("SELECT")).number() == near(6.25));
  CHECK(today(listed("SCRIPT")).is_null());
}

TEST_CASE("what Google charged is found by a reservation's name alone") {
  const MemoryFolder files;
  const Words actual{
      "--actual",
      files.write("minutes.csv",
                  "reservation_name,period_start,slot_capacity,period_autoscale_slot_seconds\n"
                  "etl,2026-01-05 08:00:00,0,3000\n")};
  const MadeJob job{.seconds = 60, .more = R"("reservation_id":"a:US.etl")"};
  CHECK(
      asked("bill", {job}, actual)["current.reservations.0.actual.charged_slot_seconds"].number() ==
      3000);
  CHECK_CONTAINS(said("bill", {job, {.more = R"("reservation_id":"b:US.etl")"}}, actual),
                 "several reservations");
}

TEST_CASE("a scenario that lacks its figure names the column that may hold it") {
  CHECK_CONTAINS(refusal({"bill", "-", "--scenario", "on-demand"}, "slot_ms,gb_scanned\n5,2\n"),
                 "gb_scanned");
}

TEST_CASE("a location is read under its other names, and a sales region is not one") {
  for (const char* more : {R"("job_location":"europe-west6")", R"("region":"region-europe-west6")",
                           R"("dataset_location":"EUROPE-WEST6")"}) {
    CHECK(on_demand_cost(history_of({{.more = more}})) == near(8.75));
  }
  CHECK(on_demand_cost(replaced(history_of({{}}), "j0", "p:europe-west6.j0")) == near(8.75));
  const Json bill = asked("bill", {{.more = R"("region":"EMEA")"}}, {"--by", "region"});
  CHECK(bill["groups"].named("EMEA")["cost.on-demand"].number() == near(6.25));
}

TEST_CASE("the free pool is free without a job type") {
  const MadeJob load{600, 60, 1000, -1, R"("reservation_id":"default-pipeline")"};
  CHECK(billed_as("enterprise", {{.seconds = 60}, load})["cost"].number() == near(0.05));
  CHECK(!billed_as("on-demand", {{}, load})["cost_is_lower_bound"].flag());
}

TEST_CASE("a job that timed out pays the bytes that it reports, and other failures pay nothing") {
  const auto cost = [](const char* error) {
    return on_demand_cost(fmt::format("error_result,billed_bytes\n{},{}\n", error, one_tib));
  };
  CHECK(cost("timeout") == near(6.25));
  CHECK(cost("stopped") == near(6.25));
  CHECK(cost("invalidQuery") == 0);
  CHECK(cost("[]") == near(6.25));
  CHECK(on_demand_bill_of("error_result,billed_bytes\n[],1\n")["totals.failed_jobs"].number() == 0);
}

TEST_CASE("rows without ids count once in a copied file, and where timed exports overlap") {
  const MemoryFolder folder;
  const auto row = [](const char* start) { return fmt::format("{},{}\n", start, one_tib); };
  const std::string untimed = "variant,billed_bytes\n" + row("a") + row("a");
  folder.write("copy/jobs.csv", untimed);
  folder.write("copy/jobs (1).csv", replaced(untimed, "\n", "\r\n"));
  folder.write("copy/other.csv", "variant,billed_bytes\n" + row("a"));
  CHECK(on_demand_cost("", folder.path("copy")) == near(3 * 6.25));

  const std::string header = "start_time,billed_bytes\n";
  const std::string twins = row("2026-01-02 00:00:00") + row("2026-01-02 00:00:00");
  folder.write("overlap/1.csv", header + row("2026-01-01 00:00:00") + twins);
  folder.write("overlap/2.csv", header + twins + row("2026-01-03 00:00:00"));
  CHECK(on_demand_cost("", folder.path("overlap")) == near(4 * 6.25));
}

TEST_CASE("a script counts once without parent ids, or is refused") {
  const std::string rows = history_of({{0, 10, 1, 2 * tib, R"("statement_type":"SCRIPT")"},
                                       {.start = 1},
                                       {.start = 5},
                                       {.start = 20}});
  CHECK(on_demand_cost(rows) == near(3 * 6.25));
  CHECK_CONTAINS(refusal({"bill", "-"}, "job_id,billed_bytes\nparent,2\nscript_job_a_0,2\n"),
                 "would count twice");
  CHECK_CONTAINS(refusal({"bill", "-"}, "parent_job_id,billed_bytes\n,2\nparent,2\n"),
                 "would count twice");
}

TEST_CASE("a run that trains a model and queries has no price on demand") {
  const std::string run =
      "job_id,parent_job_id,statement_type,billed_bytes,slot_ms\n"
      "s,,SCRIPT,3000000000,3\na,s,CREATE_MODEL,1000000000,1\nb,s,SELECT,2000000000,2\n";
  CHECK(ask({"compare", "-"}, run)["comparisons.0.variants.0.cost_per_run.on-demand.value"]
            .is_null());
}

TEST_CASE("a row of totals is refused wherever the file is cut into chunks") {
  constexpr std::size_t chunk = std::size_t{1} << 18;
  for (const std::size_t rows_after_cut : {0U, 1U, 2U}) {
    std::string text = "name,billed_bytes\n";
    const std::string row = "q," + std::string(one_tib) + "\n";
    while (text.size() + row.size() <= chunk + rows_after_cut * row.size()) text += row;
    CHECK_CONTAINS(refusal({"bill", "-"}, text + "Total,18014398509481984\n"),
                   "looks like a total");
  }
}

}  // namespace bqworth::test
