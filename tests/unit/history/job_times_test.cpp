// When a job used its slots, from times that are finer or coarser than its start and end.
#include <fmt/chrono.h>

#include <random>

#include "unit/history/histories.hpp"

namespace bqworth::test {
namespace {

// As CSV, with each time cut to the second and written by `format`.
std::string cut_times(const std::vector<MadeJob>& jobs, const std::string& format) {
  const auto written = [&](double seconds) {
    return fmt::format(fmt::runtime(format),
                       fmt::gmtime(static_cast<std::time_t>(monday_s + seconds)));
  };
  std::string text = "job_id,start_time,end_time,total_slot_ms,total_bytes_billed\n";
  for (const MadeJob& job : jobs) {
    text += fmt::format("j{},{},{},{:.0f},{:.0f}\n", job.start, written(job.start),
                        written(job.start + job.seconds), job.slots * job.seconds * 1000, gib);
  }
  return text;
}

// Dashboard queries of about a second, five minutes apart.
std::vector<MadeJob> short_jobs() {
  std::mt19937 random(1);
  std::lognormal_distribution<double> spread(0, 0.7);
  std::vector<MadeJob> jobs;
  jobs.reserve(3000);
  for (int job = 0; job < 3000; ++job) {
    jobs.push_back({job * 300.0 + static_cast<double>(random() % 1000) / 1000, spread(random),
                    100 * spread(random), gib, ""});
  }
  return jobs;
}

Json on_slots(const std::string& jobs, const std::string& scenario = "enterprise") {
  return ask({"bill", "-", "--scenario", scenario}, jobs)["scenarios.0"];
}

}  // namespace

TEST_CASE("times cut to the second cost about what the exact ones do") {
  const std::vector<MadeJob> jobs = short_jobs();
  for (const char* scenario : {"enterprise", "enterprise-fluid"}) {
    const double exact = billed_as(scenario, jobs)["cost"].number();
    for (const char* format : {"{:%F %T}", "{:%F %T}.000 UTC"}) {
      INFO(scenario, format);
      CHECK(on_slots(cut_times(jobs, format), scenario)["cost"].number() == near(exact, 0.04));
    }
  }
}

TEST_CASE("times cut to the minute leave the slots of short jobs unknown") {
  for (const char* format : {"{:%F %R}", "{:%F %R}:00"}) {
    const Json bill = ask({"bill", "-"}, cut_times(short_jobs(), format));
    CHECK(bill["scenarios"].named("enterprise")["cost"].is_null());
    CHECK(bill["scenarios"].named("on-demand")["cost"].number() == near(3000 * 6.25 / 1024));
  }
  const std::string an_hour = cut_times({{.seconds = hour_s, .slots = 100}}, "{:%F %R}");
  CHECK(on_slots(an_hour)["cost"].number() == near(6));
}

TEST_CASE("a job whose end is only a copy of its start has no load to replay") {
  const std::string jobs =
      "start_ms,end_ms,slot_ms,billed_bytes\n1767600000123,1767600000123,9e6,1\n";
  CHECK(ask({"bill", "-"}, jobs)["scenarios"].named("enterprise")["cost"].is_null());
}

TEST_CASE("a job's own timeline shows its peak, however it is written") {
  // 1,900 slots for 10 s are held for a minute; then one slot keeps 50 for the other nine.
  const MadeJob even{.seconds = 600, .slots = 19'590'000.0 / 600'000};
  CHECK(billed_as("enterprise", {even})["charged_slot_seconds"].number() == 50 * 600);
  for (
      const char* timeline :
      {R"([{"elapsed_ms":10000,"total_slot_ms":19000000},{"elapsed_ms":600000,"total_slot_ms":19590000}])",
       R"("[[600000,19590000],[10000,19000000]]")",
       R"([{"elapsedMs":"10000","totalSlotMs":"19000000"}])"}) {
    MadeJob job = even;
    job.more = fmt::format(R"("timeline":{})", timeline);
    const std::string twice = history_of({job}) + history_of({job});
    CHECK(on_slots(twice)["charged_slot_seconds"].number() == 1900 * 60 + 50 * 540);
  }
}

}  // namespace bqworth::test
