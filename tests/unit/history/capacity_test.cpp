// Prices in us, from Google's pricing page: Enterprise is $0.06 a slot-hour, $0.048 and $0.036 with
// a slot commitment, and $0.054 and $0.048 with a spend-based one. Standard is $0.04.
#include "support/memory_folder.hpp"
#include "unit/history/histories.hpp"

namespace bqworth::test {
namespace {

Words setting(std::initializer_list<const char*> changes) {
  Words words;
  for (const char* change : changes) words.insert(words.end(), {"--set", change});
  return words;
}

double enterprise_cost(const std::vector<MadeJob>& jobs,
                       std::initializer_list<const char*> changes = {}) {
  return billed_as("enterprise", jobs, setting(changes))["cost"].number();
}

constexpr const char* in_etl = R"("reservation_id":"admin:US.etl")";

}  // namespace

TEST_CASE("the smallest burst costs 50 slots for a minute") {
  CHECK(enterprise_cost({{}}) == near(0.05));
  CHECK(billed_as("standard", {{}})["cost"].number() == near(0.04 * 50 / 60));
  CHECK(billed_as("enterprise", {{}})["overhead"].number() == near(3000));
}

TEST_CASE("failed jobs use slots, and loads use them only in a reservation") {
  CHECK(enterprise_cost({{.more = R"("error_reason":"invalid")"}}) == near(0.05));
  CHECK(enterprise_cost({{.more = R"("job_type":"LOAD","reservation_id":"default-pipeline")"}}) ==
        0);
  CHECK(enterprise_cost({{.more = R"("job_type":"LOAD","reservation_id":"a:US.b")"}}) ==
        near(0.05));
}

TEST_CASE("each location has its own reservation") {
  CHECK(enterprise_cost({{}, {}}) == near(0.05));
  CHECK(enterprise_cost({{.more = R"("location":"us")"},
                         {.more = R"("location":"us-central1")"}}) == near(0.10));
}

TEST_CASE("example D: baseline above the commitment is paid as you go, used or not") {
  CHECK(enterprise_cost({{.seconds = hour_s}},
                        {"baseline_slots=1000", "committed_slots=800", "commitment=1y"}) ==
        near(800 * 0.048 + 200 * 0.06));
}

TEST_CASE("a slot commitment never covers autoscaled slots") {
  const Json bill =
      billed_as("enterprise", {{.seconds = hour_s, .slots = 300}},
                setting({"baseline_slots=100", "committed_slots=100", "commitment=3y"}));
  CHECK(bill["cost"].number() == near(100 * 0.036 + 200 * 0.06));
}

TEST_CASE("the baseline is billed from --from to --to") {
  const Json bill =
      billed_as("enterprise", {{.seconds = hour_s, .slots = 100}},
                {"--set", "baseline_slots=100", "--from", "2026-01-05", "--to", "2026-01-06"});
  CHECK(bill["cost"].number() == near(100 * 48 * 0.06));
  CHECK(bill["idle_slot_seconds"].number() == 100 * 47 * hour_s);
  CHECK(bill["monthly_cost.value"].number() == near(100 * 730 * 0.06));
}

TEST_CASE("a job that crosses the end of the period is charged for its slots inside it") {
  const std::vector<MadeJob> jobs{{.start = day_s - hour_s, .seconds = 3 * hour_s, .slots = 100}};
  CHECK(billed_as("enterprise", jobs, {"--to", "2026-01-05"})["cost"].number() == near(100 * 0.06));
  CHECK(billed_as("enterprise", jobs, {"--from", "2026-01-06"})["cost"].number() ==
        near(200 * 0.06));
}

TEST_CASE("a spend-based commitment covers autoscaling hour by hour, and is due when unused") {
  // $4.80 buys 100 slot-hours. The hours use 300, none and 50.
  const std::vector<MadeJob> jobs{{.seconds = hour_s, .slots = 300},
                                  {.start = 2 * hour_s, .seconds = hour_s, .slots = 50}};
  CHECK(enterprise_cost(jobs, {"committed_spend=4.8", "spend_commitment=3y"}) ==
        near(3 * 4.8 + 200 * 0.06));
  CHECK(billed_as("standard", jobs, setting({"committed_spend=3.6", "spend_commitment=1y"}))["cost"]
            .number() == near(3 * 3.6 + 200 * 0.04));
  CHECK(enterprise_cost(jobs, {"committed_spend=4.8", "spend_commitment=3y",
                               "baseline_slots=50"}) == near(3 * 4.8 + 200 * 0.06));
  CHECK_CONTAINS(said("bill", jobs, setting({"committed_spend=5"})), "has no term");
}

TEST_CASE("a hold is charged to the group that caused it") {
  const Json groups =
      asked("bill",
            {{.slots = 200, .more = R"("team":"burst")"},
             {.start = 10, .seconds = 20, .slots = 50, .more = R"("team":"rider")"}},
            {"--by", "team", "--scenario", "enterprise"})["groups"];
  CHECK(groups.named("rider")["cost.enterprise"].number() == near(1000 * 0.06 / 3600));
  CHECK(groups.named("burst")["cost.enterprise"].number() == near(11000 * 0.06 / 3600));
}

TEST_CASE("groups in the same second share it by their use") {
  const Json groups = asked(
      "bill", {{.slots = 10, .more = R"("team":"a")"}, {.slots = 30, .more = R"("team":"b")"}},
      {"--by", "team", "--scenario", "enterprise"})["groups"];
  CHECK(groups.named("a")["cost.enterprise"].number() == near(0.05 / 4));
}

TEST_CASE("a way of paying that is too slow, or lacks a feature in use, is not the cheapest") {
  const Json slow = asked("bill", {{.seconds = hour_s, .slots = 2000, .billed = 100 * tib}});
  CHECK(slow["scenarios"].named("standard")["delay_seconds.longest"].number() == 900);
  CHECK(slow["cheapest"].text() == "enterprise");
  const Json trained =
      asked("bill", {{.seconds = hour_s, .more = R"("statement_type":"CREATE_MODEL")"}});
  CHECK(trained["cheapest"].text() == "enterprise");
  CHECK_CONTAINS(trained.note("standard-lacks"), "BigQuery ML");
}

TEST_CASE("on demand is not advised just because the default maximum is too small") {
  const std::vector<MadeJob> large{{.seconds = hour_s, .slots = 10'000, .billed = 1000 * tib}};
  CHECK_CONTAINS(said("bill", large), "would cost $600.00, but its maximum is too small");
  CHECK(!contains(said("bill", large), "Keep paying"));
  CHECK(asked("bill", large)["cheapest"].is_null());
}

TEST_CASE("current prices each job on its own meter, and each reservation apart") {
  const std::vector<MadeJob> jobs{
      {}, {.more = in_etl}, {.more = R"("reservation_id":"admin:US.bi")"}};
  const Json unset = asked("bill", jobs, {"--current", "etl=enterprise"});
  CHECK(unset["current.cost"].is_null());
  CHECK_CONTAINS(unset.note("current-unknown"), "admin:us.bi");
  const Json bill =
      asked("bill", jobs, {"--current", "etl=enterprise", "--current", "admin:US.bi=standard"});
  CHECK(bill["current.cost"].number() == near(6.25 + 0.05 + 0.04 * 50 / 60));
  CHECK_CONTAINS(said("bill", jobs, {"--current", "elt=enterprise"}), "no job ran in");
}

TEST_CASE("a commitment that is held says what is still owed") {
  const MemoryFolder files;
  const std::string settings =
      "extends = \"enterprise\"\nbaseline_slots = 100\ncommitted_slots = 100\ncommitment = "
      "\"1y\"\n";
  const std::vector<MadeJob> jobs{{.seconds = day_s, .more = in_etl}};
  const auto until = [&](const std::string& date) -> Words {
    return {"--current", "etl=" + files.write("etl.toml", settings + "commitment_ends = " + date)};
  };
  CHECK(asked("bill", jobs, until("2026-01-15"))["current.reservations.0.still_owed"].number() ==
        near(100 * 0.048 * 240));
  CHECK_CONTAINS(said("bill", jobs, until("2026-01-04")), "before the history does");
}

TEST_CASE("--actual sets what was charged in the period beside the replay") {
  const MemoryFolder files;
  const std::string timeline =
      files.write("reservations.csv",
                  "reservation_id,period_start,slot_capacity,period_autoscale_slot_seconds\n"
                  "admin:US.etl,2026-01-05 07:00:00,0,999\n"
                  "admin:US.etl,2026-01-05 08:00:00,0,6000\n"
                  "admin:US.etl,2026-01-05 08:00:00,0,6000\n"
                  "admin:US.etl,2026-01-05 08:01:00,0,500\n"
                  "admin:US.bi,2026-01-05 08:00:00,100,0\n");
  const Words options{"--current", "etl=enterprise", "--actual", timeline};
  const Json own = asked("bill", {{.seconds = 60, .slots = 100, .more = in_etl}},
                         options)["current.reservations.0"];
  CHECK(own["replayed.charged_slot_seconds"].number() == 6000);
  CHECK(own["actual.charged_slot_seconds"].number() == 6500);
  CHECK_CONTAINS(said("bill", {{.start = day_s, .more = in_etl}}, options), "for the same days");
}

TEST_CASE("more slot time than can be replayed is refused by its row") {
  CHECK_CONTAINS(said("bill", {{}, {.slots = 1e15}}), "standard input:2");
}

}  // namespace bqworth::test
