// What users do around an export: nightly jobs, reports saved beside it, groups picked by name.
#include <fmt/core.h>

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

}  // namespace bqworth::test
