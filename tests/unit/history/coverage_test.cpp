// The time that exports cover. Every job bills 1 TiB, which is $6.25 on demand.
#include <fmt/core.h>

#include <functional>

#include "support/memory_folder.hpp"
#include "unit/history/histories.hpp"

namespace bqworth::test {
namespace {

using Jobs = std::vector<MadeJob>;

constexpr double month_of_a_job_a_day = 6.25 * 730 / 24;

// A job every `hours`, from 03:00 on day `first` up to day `last`, on the days that `keep` takes.
Jobs every(double hours, int first, int last, const std::function<bool(int)>& keep = {}) {
  Jobs jobs;
  for (int run = 0; run * hours < (last - first) * 24; ++run) {
    const double start = first * day_s + (3 + run * hours) * hour_s;
    if (!keep || keep(static_cast<int>(start / day_s)))
      jobs.push_back({.start = start, .seconds = 60});
  }
  return jobs;
}

bool is_weekday(int day) { return day % 7 < 5; }

// A folder of exports, whose jobs all have ids of their own.
class Exports {
 public:
  Exports& add(const Jobs& jobs) {
    std::string text;
    for (const MadeJob& job : jobs) text += job_line(job, jobs_++);
    folder_.write(fmt::format("jobs/{:03}.jsonl", files_++), text);
    return *this;
  }
  Words command(const std::string& name, Words options) const {
    options.insert(options.begin(), {name, folder_.path("jobs")});
    return options;
  }
  Json bill(Words options = {}) const {
    options.insert(options.end(), {"--scenario", "on-demand"});
    return ask(command("bill", options));
  }
  double month(Words options = {}) const {
    return bill(std::move(options))["scenarios.0.monthly_cost.value"].number();
  }
  int budget(const std::string& amount, Words options = {}) const {
    options.insert(options.end(), {"--scenario", "on-demand", "--budget", amount});
    return run_program(command("bill", options)).code;
  }

 private:
  MemoryFolder folder_;
  std::size_t files_ = 0;
  std::size_t jobs_ = 0;
};

const Words january{"--from", "2026-01-05", "--to", "2026-02-04"};

}  // namespace

TEST_CASE("dates beyond the export are unknown, and pass no budget") {
  Exports ten_days;
  ten_days.add(every(6, 0, 10));
  CHECK(ten_days.month(january) == near(4 * month_of_a_job_a_day, 0.01));
  CHECK(ten_days.budget("500", january) == 1);
  CHECK(ten_days.budget("1000", january) == 3);
  CHECK(ten_days.budget("1000") == 0);
  CHECK(ten_days.budget("1000", {"--from", "2025-12-20"}) == 3);
  CHECK_CONTAINS(ten_days.bill(january).note("dates-beyond-export"), "2026-01-05 to 2026-01-1");
}

TEST_CASE("the user's dates add quiet time that the other weeks do not belie") {
  Exports week;
  week.add(every(6, 0, 5));
  const Words dates{"--from", "2026-01-05", "--to", "2026-01-11"};
  CHECK(week.month(dates) == near(4 * month_of_a_job_a_day * 5 / 7));
  CHECK(week.budget("650", dates) == 0);
  CHECK(week.budget("500", dates) == 1);
}

TEST_CASE("under seven days without dates, a budget neither passes nor fails") {
  Exports week;
  week.add(every(6, 0, 5));
  CHECK(week.budget("1") == 3);
  CHECK(week.budget("1e6") == 3);
  CHECK_CONTAINS(said("bill", every(6, 0, 5)), "under a week");
  CHECK_CONTAINS(said("plan", every(6, 0, 5)), "under a week");
  CHECK(Exports().add(every(24, 0, 7)).budget("1e6") == 0);
}

TEST_CASE("a pause inside an export does not lengthen it") {
  for (const int length : {3, 7, 12}) {
    INFO(length);
    const auto outside_pause = [&](int day) { return day < 10 || day >= 10 + length; };
    const Json bill = Exports().add(every(6, 0, 30, outside_pause)).bill();
    CHECK(bill["period.projected_from_days"].number() == near(30, 0.01));
  }
  const auto outside_both = [](int day) { return day < 3 || (day >= 12 && day < 17) || day >= 26; };
  CHECK(
      Exports().add(every(6, 0, 30, outside_both)).bill()["period.projected_from_days"].number() ==
      near(30, 0.01));
}

TEST_CASE("regular jobs stand for whole turns of their cycle") {
  CHECK(Exports().add(every(24, 0, 7)).month() == near(month_of_a_job_a_day));
  CHECK(Exports().add(every(72, 0, 30)).month() == near(month_of_a_job_a_day / 3));
  CHECK(Exports().add(every(168, 0, 28)).month() == near(month_of_a_job_a_day / 7));
  CHECK(Exports().add(every(6, 0, 28, is_weekday)).month() ==
        near(4 * month_of_a_job_a_day * 5 / 7));
  CHECK(Exports().add(every(6, 0, 14, is_weekday)).month() ==
        near(4 * month_of_a_job_a_day * 5 / 7));
}

TEST_CASE("batches of jobs stand for whole turns of their cycle") {
  for (const auto& [days, batches] : {std::pair(7, 3), {7, 4}, {5, 3}, {2, 4}, {30, 3}}) {
    Jobs jobs;
    for (int job = 0; job < 2 * batches; ++job) {
      const int day = job / 2 * days;
      jobs.push_back({.start = day * day_s + (3 + job % 2) * hour_s});
    }
    CHECK(Exports().add(jobs).month() == near(2 * month_of_a_job_a_day / days, 0.01));
  }
}

TEST_CASE("rare jobs with no file for their empty days give no month") {
  Exports rare;
  for (const double day : {0.2, 1.7, 5.4, 6.1, 10.9, 11.6, 15.3, 16.5, 22.2})
    rare.add({{.start = day * day_s}});
  CHECK(rare.budget("1") == 3);
}

TEST_CASE("a hole between two exports is left out") {
  Exports two;
  two.add(every(6, 0, 10)).add(every(6, 28, 38));
  CHECK(two.month() == near(4 * month_of_a_job_a_day));
  CHECK(two.bill()["scenarios.0.cost"].number() == near(80 * 6.25));
  CHECK(two.budget("500") == 1);
  CHECK(two.budget("500", {"--from", "2026-01-05", "--to", "2026-02-11"}) == 1);
  CHECK_CONTAINS(two.bill().note("hole-between-files"), "No file covers 2026-01-1");
}

TEST_CASE("daily files are one export, and a missing one is a hole") {
  Exports all;
  Exports some;
  Exports weekdays;
  for (int day = 0; day < 28; ++day) {
    all.add(every(24, day, day + 1));
    if (day != 9 && day != 10 && day != 19) some.add(every(2, day, day + 1));
    if (is_weekday(day)) weekdays.add(every(24, day, day + 1));
  }
  CHECK(all.month() == near(month_of_a_job_a_day));
  CHECK(some.month() == near(12 * month_of_a_job_a_day));
  CHECK(weekdays.month() == near(month_of_a_job_a_day * 5 / 7));
}

TEST_CASE("missing daily files are holes however many there are, and in whatever pattern") {
  const auto month_without = [](double hours, const std::function<bool(int)>& is_missing) {
    Exports daily;
    for (int day = 0; day < 28; ++day) {
      if (!is_missing(day)) daily.add(every(hours, day, day + 1));
    }
    return daily.bill()["scenarios.0.monthly_cost.value"];
  };
  CHECK(month_without(2, [](int day) { return day % 7 == 2; }).number() ==
        near(12 * month_of_a_job_a_day));
  const auto weekend_or_lost = [](int day) {
    return !is_weekday(day) || day == 2 || day == 11 || day == 14 || day == 23;
  };
  CHECK(month_without(24, weekend_or_lost).number() == near(month_of_a_job_a_day * 5 / 7));
  CHECK(month_without(24, [](int day) { return day % 2 == 1; }).is_null());
}

TEST_CASE("weekdays and quiet weekends weigh the same in an export of any length") {
  for (const auto& [first, last] : {std::pair(0, 10), {4, 15}, {2, 32}}) {
    CHECK(Exports().add(every(6, first, last, is_weekday)).month() ==
          near(4 * month_of_a_job_a_day * 5 / 7, 0.005));
  }
}

TEST_CASE("the user's dates do not turn weekdays after three busy days into idle ones") {
  const Words week{"--from", "2026-01-05", "--to", "2026-01-11"};
  CHECK(Exports().add(every(24, 0, 3)).budget("150", week) == 3);
  CHECK(Exports().add(every(1, 0, 3)).budget("3000", week) == 3);
}

TEST_CASE("one job long before the others gives no month, and a pause is named") {
  Jobs jobs = every(1, 6, 13);
  jobs.push_back({});
  CHECK(Exports().add(jobs).budget("1e6") == 3);
  CHECK_CONTAINS(
      Exports().add(every(6, 0, 28, [](int day) { return day / 7 != 1; })).bill().note("pause"),
      "No job ran from 2026-01-11 to 2026-01-19");
}

TEST_CASE("no budget passes beside an empty export, a missing shard or many unfinished jobs") {
  const std::string month = history_of(every(6, 0, 28));
  const auto code = [&](const std::string& first, const std::string& second,
                        const std::string& text) {
    const MemoryFolder folder;
    return run_program({"bill", folder.write(first, month), folder.write(second, text),
                        "--scenario", "on-demand", "--budget", "1000"})
        .code;
  };
  CHECK(code("ads.json", "sales.json", "") == 3);
  CHECK(code("jobs-000000000000.json", "jobs-000000000001.json", "") == 0);
  CHECK(code("jobs-000000000000.json", "jobs-000000000002.json", "") == 3);
  std::string running = "job_id,state\n";
  for (int job = 0; job < 20; ++job) running += fmt::format("r{},RUNNING\n", job);
  CHECK(code("done.json", "running.csv", running) == 3);
}

TEST_CASE("a project without a location does not take another's") {
  const auto in = [](const char* more) { return Jobs{{.more = more}}; };
  Exports two;
  two.add(in(R"("project_id":"a","location":"europe-west6")")).add(in(R"("project_id":"b")"));
  CHECK_CONTAINS(refusal(two.command("bill", {})), "name no location");
}

TEST_CASE("standing slots are not charged in a hole, so a steady load still earns a commitment") {
  Exports two;
  for (const int first : {0, 40}) {
    Jobs jobs;
    for (int hour = 0; hour < 20 * 24; ++hour)
      jobs.push_back({first * day_s + hour * hour_s, hour_s, 100, 100 * tib, ""});
    two.add(jobs);
  }
  const Json best = ask(two.command("plan", {}))["best"];
  CHECK(best["committed_slots"].number() == 100);
  CHECK(best["cost"].number() == near(100 * 40 * 24 * 0.036));
  CHECK(best["monthly_cost"].number() == near(100 * 730 * 0.036));
  const Json bill =
      ask(two.command("bill", {"--scenario", "enterprise", "--set", "baseline_slots=100"}));
  CHECK(bill["scenarios.0.cost"].number() == near(100 * 40 * 24 * 0.06));
}

TEST_CASE("files of unequal length give no month, but for the days that they share") {
  Exports unequal;
  unequal.add(every(6, 0, 30)).add(every(6, 20, 30));
  CHECK(unequal.bill()["scenarios.0.monthly_cost.value"].is_null());
  CHECK_CONTAINS(unequal.bill().note("no-projection"),
                 "001.jsonl are from 2026-01-25 to 2026-02-03");
  CHECK(unequal.budget("1200") == 3);
  CHECK(unequal.budget("1200", january) == 3);
  CHECK(unequal.month({"--from", "2026-01-25", "--to", "2026-02-03"}) ==
        near(8 * month_of_a_job_a_day));
  CHECK(Exports().add(every(6, 0, 30)).add(every(6, 0, 30)).month() ==
        near(8 * month_of_a_job_a_day));
}

TEST_CASE("two projects' exports of different weeks are not one history") {
  Exports two;
  for (const auto& [first, project] : {std::pair(0, "a"), {14, "b"}}) {
    Jobs jobs = every(6, first, first + 14);
    for (MadeJob& job : jobs) job.more = fmt::format(R"("project_id":"{}")", project);
    two.add(jobs);
  }
  CHECK(two.budget("1000") == 3);
  CHECK(two.month({"--where", "project_id=a"}) == near(4 * month_of_a_job_a_day));
}

TEST_CASE("a window inside one job counts it, and compares nothing") {
  const Jobs long_job{{.seconds = 3 * day_s, .slots = 100}};
  const Words middle{"--from", "2026-01-06", "--to", "2026-01-06"};
  const Json bill = asked("bill", long_job, middle);
  CHECK(bill["totals.jobs"].number() == 1);
  CHECK(bill["scenarios"].named("on-demand")["cost"].is_null());
  CHECK(bill["scenarios"].named("enterprise")["cost"].number() == near(100 * 24 * 0.06));
  CHECK(bill["cheapest"].is_null());
  CHECK_CONTAINS(said("plan", long_job, middle), "the dates cut through 1 job");
  // The other end has all of the bytes and a third of the slots.
  CHECK(asked("bill", long_job, {"--from", "2026-01-07"})["cheapest"].is_null());
}

TEST_CASE("no budget passes on an export of 100 rows, or on a filter value that matches nothing") {
  Exports cut;
  cut.add(every(6, 0, 25));
  CHECK(cut.budget("1000") == 3);
  CHECK(cut.bill()["scenarios.0.cost_is_lower_bound"].flag());
  Jobs jobs = every(6, 0, 28);
  for (MadeJob& job : jobs) job.more = R"("team":"ads")";
  Exports whole;
  whole.add(jobs);
  CHECK(whole.budget("1000", {"--where", "team=ads", "--where", "team=sals"}) == 3);
  CHECK(whole.budget("1000", {"--where", "team!=sales"}) == 0);
}

}  // namespace bqworth::test
