// What users do around an export: nightly jobs, reports saved beside it, groups picked by name.
#include <fmt/core.h>

#include "input/exports/reservation_minutes.hpp"
#include "support/memory_folder.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace bqworth::test {
namespace {

// A TiB each night for a week, the first three for a team.
std::string nightly_jobs(int hours) {
  std::string text = "job_id,team,user_email,start_time,end_time,billed_tib\n";
  for (int day = 1; day <= 7; ++day) {
    text +=
        fmt::format("j{0},{1},ann@example.com,2026-02-0{0} 01:00:00,2026-02-0{0} {2:02}:00:00,1\n",
                    day, day <= 3 ? "etl" : "", 1 + hours);
  }
  return text;
}

// A table of 1,000 logical GiB, which cost $20 a month, with further columns.
std::string one_table_export(const std::string& columns, const std::string& values) {
  return fmt::format(
      "table_schema,table_name,table_type,active_logical_bytes,long_term_logical_bytes,"
      "active_physical_bytes,long_term_physical_bytes,time_travel_physical_bytes,"
      "fail_safe_physical_bytes{}\nd,jobs,BASE TABLE,{},0,{},0,0,0{}\n",
      columns, 1000 * gib, 100 * gib, values);
}

const char* const minute_of_etl =
    R"({"reservation_name":"ETL","project_id":"admin","location":"US","slot_capacity":100,)"
    R"("period_start":"2026-02-01 01:00:00","period_autoscale_slot_seconds":0})";

}  // namespace

TEST_CASE("seven nightly jobs are seven days, however long they run") {
  for (const int hours : {0, 1, 6, 12, 20}) {
    CHECK(ask({"bill", "-", "--scenario", "on-demand"},
              nightly_jobs(hours))["scenarios.0.monthly_cost.value"]
              .number() == near(6.25 * 730 / 24, 1e-5));
  }
}

TEST_CASE("a measured volume counts long nightly jobs in the same way") {
  const Scratch scratch;
  scratch.write("jobs.csv", nightly_jobs(12));
  const std::string model = scratch.write("m.toml", R"(
measurements = "jobs.csv"
workload.queries = "measured"
option = [{ name = "a", query.where = "job_id!=x" }, { name = "b", query.billed = "1 GiB" }]
)");
  CHECK(ask({"decide", model, "--scenario", "on-demand"})["queries_per_month"].number() ==
        near(730.0 / 24, 1e-5));
}

TEST_CASE("ten weekdays are two weeks, wherever the export starts") {
  for (int first = 2; first <= 8; ++first) {  // 2 February 2026 is a Monday
    std::string text = "start_time,elapsed_hours,billed_tib\n";
    for (int day = first; day < first + 14; ++day) {
      if ((day - 2) % 7 < 5) text += fmt::format("2026-02-{:02} 09:00:00,8,1\n", day);
    }
    CHECK(ask({"bill", "-"}, text)["period.projected_from_days"].number() == near(14, 1e-5));
  }
}

TEST_CASE("a report in the folder of jobs is never counted as jobs") {
  const Scratch scratch;
  scratch.write("jobs.csv", nightly_jobs(1));
  const Words bill{"bill", scratch.path(""), "--by", "team"};
  for (const char* report : {"r.html", "r.md", "r.xml", "r.csv"}) {
    Words words = bill;
    words.insert(words.end(), {"--output", scratch.path(report)});
    CHECK(ask(words)["totals.jobs"].number() == 7);
  }
  CHECK_CONTAINS(refusal(bill), "r.csv: this is a report");
}

TEST_CASE("a filter takes a group by the name that a report gave it, or leaves one out") {
  const auto jobs = [](const std::string& filter) {
    return ask({"bill", "-", "--where", filter}, nightly_jobs(1))["totals.jobs"].number();
  };
  CHECK(jobs("team=(none)") == 4);
  CHECK(jobs("team!=(none)") == 3);
  CHECK(jobs("team != etl") == 4);
  CHECK(!contains(refusal({"bill", "-", "--where", "user_email=bob"}, nightly_jobs(1)), "ann@"));
}

TEST_CASE("each command takes its own exports from a folder, and names the others") {
  const MemoryFolder files;
  files.write("all/a.csv", one_table_export(",deleted", ",false"));
  files.write("all/b.csv", nightly_jobs(1));
  files.write("all/c.json", minute_of_etl);
  files.write("all/reservations.csv", "\n");
  const Json bill = ask({"bill", files.path("all"), "--scenario", "on-demand"});
  CHECK(bill["scenarios.0.cost"].number() == near(7 * 6.25));
  CHECK_CONTAINS(bill.note("other-exports"), "a.csv (a storage export)");
  CHECK(bill.note("empty-export").empty());

  files.write("all/d.csv", "job_id,period_start,period_slot_ms\nj1,2026-02-01 01:00:00,5\n");
  const Json storage = ask({"storage", files.path("all")});
  CHECK(storage["datasets.0.logical_cost"].number() == near(20));
  CHECK(!storage["in_doubt"].flag());
  CHECK_CONTAINS(storage.note("other-exports"), "b.csv (a jobs export)");

  Sources sources;
  MemoryFolder::add_all_to(sources);
  const auto minutes = read_reservation_minutes({files.path("all")}, sources);
  REQUIRE(minutes.size() == 1);
  CHECK(minutes[0].reservation == "admin:us.etl");
}

TEST_CASE("an export of the wrong kind is refused when it is named, or is all that there is") {
  const MemoryFolder files;
  const std::string tables = files.write("one/t.csv", one_table_export("", ""));
  const std::string jobs = files.write("other/j.csv", nightly_jobs(1));
  CHECK_CONTAINS(refusal({"bill", jobs, tables}), "this is a storage export");
  CHECK_CONTAINS(refusal({"storage", tables, jobs}), "j.csv:2");
  CHECK_CONTAINS(refusal({"bill", files.path("one")}), "holds no jobs beside");
  CHECK_CONTAINS(refusal({"storage", files.path("other")}), "bqworth sql storage");
}

TEST_CASE("without the column deleted, another shows it or the result is in doubt") {
  const Json bare = ask({"storage", "-"}, one_table_export("", ""));
  CHECK(bare["datasets.0.logical_cost"].number() == near(20));
  CHECK(bare["in_doubt"].flag());
  const Json live = ask({"storage", "-"}, one_table_export(",table_deletion_time", ","));
  CHECK(live["datasets.0.logical_cost"].number() == near(20));
  CHECK(!live["in_doubt"].flag());
  const std::string dropped = one_table_export(",table_deletion_time", ",2026-02-01 00:00:00");
  CHECK(ask({"storage", "-"}, dropped)["datasets.0.logical_cost"].number() == 0);
}

}  // namespace bqworth::test
