// Prices and rules are those of Google's pricing page: $6.25 a TiB in us, $7.50 in europe-west1.
#include <cmath>

#include "unit/history/histories.hpp"

namespace bqworth::test {
namespace {

double on_demand_cost(const std::vector<MadeJob>& jobs, Words options = {}) {
  return billed_as("on-demand", jobs, std::move(options))["cost"].number();
}

std::vector<MadeJob> daily(const std::vector<double>& tibs) {
  std::vector<MadeJob> jobs;
  jobs.reserve(tibs.size());
  for (const double size : tibs) {
    jobs.push_back({.start = static_cast<double>(jobs.size()) * day_s + 60, .billed = size * tib});
  }
  return jobs;
}

}  // namespace

TEST_CASE("failed jobs, cache hits, loads and dry runs are free, and cancelled jobs are billed") {
  const Json bill = asked("bill", {{},
                                   {.more = R"("error_reason":"invalidQuery")"},
                                   {.more = R"("error_reason":"stopped")"},
                                   {.more = R"("cache_hit":true)"},
                                   {.more = R"("dry_run":true)"},
                                   {.more = R"("job_type":"LOAD")"}});
  CHECK(bill["scenarios"].named("on-demand")["cost"].number() == near(2 * 6.25));
  CHECK(bill["totals.billed_bytes"].number() == 2 * tib);
  CHECK(bill["totals.cache_hit_rate"].number() == near(0.25));
  CHECK(bill["input.jobs"].number() == 6);
}

TEST_CASE("each job pays the price of its own location, and CREATE MODEL its own rate") {
  CHECK(on_demand_cost({{.more = R"("location":"US")"},
                        {.more = R"("location":"europe-west1")"}}) == near(6.25 + 7.5));
  const MadeJob model{.billed = 100'873'011'200, .more = R"("statement_type":"CREATE_MODEL")"};
  CHECK(on_demand_cost({model}) == near(28.6698, 1e-5));
  CHECK(on_demand_cost({model}, {"--set", "free_tier=true"}) == near(28.6698, 1e-5));
}

TEST_CASE("hidden bytes make a lower bound, which is not called the cheapest") {
  const std::vector<MadeJob> jobs{{.billed = 10 * mib, .more = R"("team":"open")"},
                                  {.slots = 3, .billed = -1, .more = R"("team":"secret")"}};
  const Json bill = asked("bill", jobs, {"--by", "team"});
  CHECK(bill["unknown_bytes_jobs"].number() == 1);
  CHECK(bill["cheapest"].is_null());
  CHECK(bill["groups"].named("secret")["cost.on-demand"].is_null());
  CHECK_CONTAINS(bill.note("unknown-bytes"), "75% of the slot time");
  CHECK_CONTAINS(said("bill", jobs), "cost at least $0.0000596");
}

TEST_CASE("a meter that no job has is unknown, and refused when it was asked for") {
  const std::string bytes_only = "billed_bytes\n1099511627776\n";
  CHECK(ask({"bill", "-"}, bytes_only)["scenarios"].named("enterprise")["cost"].is_null());
  CHECK(ask({"bill", "-"}, bytes_only)["totals.slot_ms"].is_null());
  CHECK_CONTAINS(refusal({"bill", "-", "--scenario", "enterprise"}, bytes_only),
                 "a start and an end");
  CHECK_CONTAINS(refusal({"bill", "-"}, "slot_ms\n5\n"), "billed bytes");
}

TEST_CASE("a job belongs to the Pacific day on which it ends, summer time included") {
  const Json groups = ask({"bill", "-", "--by", "day"},
                          "start_time,end_time,billed_bytes\n"
                          "2026-03-08 07:00:00,2026-03-08 07:59:59,1\n"
                          "2026-03-08 07:00:00,2026-03-08 08:00:00,20\n"
                          "2026-03-09 06:00:00,2026-03-09 06:59:59,300\n"
                          "2026-03-09 06:00:00,2026-03-09 07:00:00,4000\n")["groups"];
  CHECK(groups[0]["name"].text() == "2026-03-09");
  CHECK(groups.named("2026-03-07")["billed_bytes"].number() == 1);
  CHECK(groups.named("2026-03-08")["billed_bytes"].number() == 320);
}

TEST_CASE("--from and --to take whole Pacific days, or moments") {
  const std::vector<MadeJob> jobs = daily({1, 2, 4, 8});
  CHECK(on_demand_cost(jobs, {"--from", "2026-01-06", "--to", "2026-01-07"}) == near(6 * 6.25));
  CHECK(on_demand_cost(jobs, {"--to", "2026-01-06 08:01:01"}) == near(6.25));
  CHECK_CONTAINS(said("bill", jobs, {"--from", "2027-01-01"}), "4 that ended outside the period");
  CHECK_CONTAINS(said("bill", jobs, {"--from", "06/01/2026"}), "is not a date");
  CHECK_CONTAINS(said("bill", jobs, {"--from", "2026-01-07", "--to", "2026-01-06"}),
                 "is not after");
}

TEST_CASE("seven nightly runs are projected from seven days, not from the six between them") {
  const Json scenario = billed_as("on-demand", daily(std::vector<double>(7, 1)));
  CHECK(scenario["monthly_cost.value"].number() == near(6.25 * 730 / 24, 1e-4));
  CHECK(scenario["monthly_cost.low"].is_null());
  CHECK(billed_as("on-demand", {{}, {.start = hour_s}})["monthly_cost.value"].is_null());
}

TEST_CASE("a month's band is Student's, from the variation between whole days") {
  const Json month = billed_as("on-demand", daily({1, 3, 1, 3, 1, 3, 1, 3}),
                               {"--from", "2026-01-05", "--to", "2026-01-12"})["monthly_cost"];
  const double value = 2 * 6.25 * 730 / 24;
  const double spread = std::exp(2.3646 * std::sqrt(1.0 / 7) / 2);  // t(0.975, 7) * se / mean
  CHECK(month["value"].number() == near(value));
  CHECK(month["low"].number() == near(value / spread, 0.01));
  CHECK(month["high"].number() == near(value * spread, 0.01));
}

TEST_CASE("the free tier is one TiB in each calendar month, and one in a projected month") {
  const std::vector<MadeJob> jobs{{.start = 26 * day_s, .billed = 3 * tib},
                                  {.start = 27 * day_s, .billed = tib / 2}};
  const Json scenario = billed_as(
      "on-demand", jobs, {"--set", "free_tier=true", "--from", "2026-01-31", "--to", "2026-02-01"});
  CHECK(scenario["cost"].number() == near(2 * 6.25));
  CHECK(scenario["monthly_cost.value"].number() == near((3.5 * 730 / 48 - 1) * 6.25));
}

TEST_CASE("a stray timestamp is named, and --from leaves it out") {
  const std::string jobs =
      history_of(daily({1, 1})) +
      R"({"start_time":"1970-01-01 00:00:00","end_time":"1970-01-01 00:00:01",)"
      R"("slot_ms":5,"billed_bytes":5})";
  CHECK_CONTAINS(refusal({"bill", "-"}, jobs), "standard input:3: this job stretches");
  CHECK(ask({"bill", "-", "--from", "2026-01-05"}, jobs)["input.jobs"].number() == 2);
  CHECK_CONTAINS(
      asked("bill", {{}, {.start = day_s}, {.start = 300 * day_s}}).note("no-projection"),
      "standard input:3");
}

TEST_CASE("totals of the largest figures neither overflow nor lose the smallest") {
  std::vector<MadeJob> jobs(4, {.billed = 0x1p62});
  jobs.insert(jobs.end(), 4096, {.billed = 1});
  CHECK(asked("bill", jobs)["totals.billed_bytes"].number() == 0x1p64 + 4096);
}

TEST_CASE("--by query groups by the hash, and a report shows no address or query text") {
  const std::string first = R"("query_hash":"ab","query":"SELECT 1","user_email":"a@example.com")";
  const std::vector<MadeJob> jobs{{.more = first},
                                  {.more = R"("query_hash":"ab","query":"SELECT 2")"}};
  CHECK(asked("bill", jobs, {"--by", "query"})["groups"].named("ab")["jobs"].number() == 2);
  const std::string text = said("bill", jobs, {"--by", "query", "--details"});
  CHECK((!contains(text, "SELECT") && !contains(text, "@")));
}

TEST_CASE("one slot price is not put on every edition, and currencies are not mixed") {
  CHECK_CONTAINS(said("bill", {{}}, {"--set", "price_per_slot_hour=0.05"}), "every edition");
  CHECK_CONTAINS(said("bill", {{}}, {"--set", "scenario.standard.currency=EUR"}), "same currency");
}

}  // namespace bqworth::test
