// Prices in us, a GiB-month: logical $0.02 and $0.01, physical $0.04 and $0.02. Tables are
// synthetic.
#include "engine/storage.hpp"

#include <fmt/core.h>

#include "support/memory_folder.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

// Sizes in GiB.
struct MadeTable {
  std::string name = "t";
  double logical = 0;
  double old_logical = 0;
  double physical = 0;
  double old_physical = 0;
  double time_travel = 0;
  double fail_safe = 0;
  std::string type = "BASE TABLE";
  bool deleted = false;
  std::string more = R"("table_schema":"shop")";
};

std::string tables_file(const std::vector<MadeTable>& tables) {
  std::string text;
  for (const MadeTable& each : tables) {
    text += fmt::format(
        R"({{"project_id":"acme","table_name":"{}","table_type":"{}","deleted":{},)"
        R"("active_logical_bytes":{},"long_term_logical_bytes":{},"active_physical_bytes":{},)"
        R"("long_term_physical_bytes":{},"time_travel_physical_bytes":{},)"
        R"("fail_safe_physical_bytes":{},{}}})"
        "\n",
        each.name, each.type, each.deleted, each.logical * gib, each.old_logical * gib,
        each.physical * gib, each.old_physical * gib, each.time_travel * gib, each.fail_safe * gib,
        each.more);
  }
  return text;
}

Json first_dataset(const std::vector<MadeTable>& tables, Words options = {}) {
  options.insert(options.begin(), {"storage", "-"});
  return ask(options, tables_file(tables))["datasets.0"];
}

MadeTable table_in(const std::string& dataset, MadeTable table) {
  table.more = fmt::format(R"("table_schema":"{}")", dataset);
  return table;
}

MadeTable with_column(MadeTable table, std::string_view column, std::string_view value) {
  table.more += fmt::format(R"(,"{}":"{}")", column, value);
  return table;
}

// The arguments that give `storage` two files.
Words two_exports(const MemoryFolder& scratch, const std::vector<MadeTable>& first,
                  const std::vector<MadeTable>& second) {
  return {"storage", scratch.write("a.jsonl", tables_file(first)),
          scratch.write("b.jsonl", tables_file(second))};
}

// One table of 10 GiB, 1 GiB compressed, as it is dropped and passes through its two windows.
const MadeTable table_live{"t", 10, 0, 1};
const MadeTable table_in_time_travel{"t", 10, 0, 1, 0, 1, 0, "BASE TABLE", true};
const MadeTable table_in_fail_safe{"t", 10, 0, 0, 0, 0, 1, "BASE TABLE", true};
const MadeTable table_beside{"other", 10, 0, 1};
const std::string made_up_digest = "0123456789abcdef0123456789abcdef01234567";

// On physical billing, with 1 GiB of time travel in a window of two days.
MadeTable table_with_short_window() {
  return with_column(with_column({"t", 100, 0, 2, 0, 1}, "storage_billing_model", "PHYSICAL"),
                     "max_time_travel_hours", "48");
}

}  // namespace

TEST_CASE("Google's forecast example: $0.30 logical against $0.06 physical") {
  const Json dataset = first_dataset({{"t", 10, 10, 1, 1}});
  CHECK(dataset["logical_cost"].number() == near(0.30));
  CHECK(dataset["physical_cost"].number() == near(0.06));
  CHECK(dataset["saving"].number() == near(0.24));
  CHECK(dataset["break_even_compression"].number() == near(2));
  CHECK(dataset["statement"].text() ==
        "ALTER SCHEMA `acme`.`shop` SET OPTIONS (storage_billing_model = 'PHYSICAL');");
}

TEST_CASE("Google's pricing example: a TiB for a month in us-central1 is $23.552") {
  CHECK(first_dataset({{"t", 1024, 0, 1}}, {"--region", "us-central1"})["logical_cost"].number() ==
        near(23.552));
}

TEST_CASE("time travel, fail-safe and deleted tables are billed only as physical bytes") {
  const Json dataset = first_dataset(
      {{"kept", 100, 0, 30, 0, 20, 20}, {"gone", 500, 0, 50, 0, 50, 0, "BASE TABLE", true}});
  CHECK(dataset["logical_cost"].number() == near(100 * 0.02));
  CHECK(dataset["physical_cost"].number() == near(100 * 0.04));
  CHECK(dataset["compression"].number() == near(10));
  CHECK(dataset["cheaper"].text() == "logical");
  CHECK(dataset["statement"].is_null());
}

TEST_CASE("a table rewritten daily holds 15 copies, or 10 with two days of time travel") {
  const std::vector<MadeTable> rewritten{{"t", 25, 0, 8, 0, 7, 7}};
  CHECK(first_dataset(rewritten)["physical_cost"].number() == near(15 * 0.04));
  const Json shorter = first_dataset(rewritten, {"--time-travel-days", "2"});
  CHECK(shorter["physical_cost"].number() == near(10 * 0.04));
  CHECK_CONTAINS(shorter["statement"].text(), "'PHYSICAL', max_time_travel_hours = 48");
}

TEST_CASE("a dataset's own billing and window are the base of its saving") {
  MadeTable table{"t", 10, 0, 3, 0, 2, 7};
  table.more += R"(,"storage_billing_model":"PHYSICAL","max_time_travel_hours":"48")";
  const Json dataset = first_dataset({table}, {"--time-travel-days", "2"});
  CHECK(dataset["saving"].number() == near(10 * 0.04 - 10 * 0.02));
  CHECK_CONTAINS(dataset["statement"].text(), "'LOGICAL')");
}

TEST_CASE("materialized views count, clones do not, and a repeated row counts once") {
  const MadeTable view{"v", 10, 0, 1, 0, 0, 0, "MATERIALIZED VIEW"};
  CHECK(first_dataset({view, view, {"c", 99, 0, 9, 0, 0, 0, "CLONE"}})["logical_cost"].number() ==
        near(0.2));
  CHECK_CONTAINS(refusal({"storage", "-"}, tables_file({{"t", 1, 0, 1}, {"t", 2, 0, 1}})),
                 "other sizes");
}

TEST_CASE("dropped copies of one size each count, unless the file is an export twice over") {
  const MadeTable live{"t", 10, 0, 1};
  const MadeTable dropped{"t", 0, 0, 0, 0, 0, 1, "BASE TABLE", true};
  CHECK(first_dataset({live, dropped, dropped})["physical_cost"].number() == near(3 * 0.04));
  CHECK(first_dataset({live, dropped, live, dropped})["physical_cost"].number() == near(2 * 0.04));
  CHECK(first_dataset({live, dropped, dropped, live, dropped, dropped})["physical_cost"].number() ==
        near(3 * 0.04));
  const MemoryFolder scratch;
  CHECK(ask(two_exports(scratch, {live, dropped, dropped},
                        {dropped, live, dropped}))["datasets.0.physical_cost"]
            .number() == near(3 * 0.04));
}

TEST_CASE("a table that was dropped between two exports is never counted twice") {
  const MemoryFolder scratch;
  const auto created = [](const MadeTable& table) {
    return with_column(table, "creation_time", "2026-03-01 08:00:00 UTC");
  };
  for (const auto& [before, after] : {std::pair(table_live, table_in_time_travel),
                                      {table_in_time_travel, table_in_fail_safe},
                                      {created(table_live), created(table_in_time_travel)},
                                      {table_live, created(table_in_fail_safe)}}) {
    for (const std::string& message :
         {refusal(two_exports(scratch, {table_beside, before}, {table_beside, after})),
          refusal(two_exports(scratch, {after}, {before})),
          refusal({"storage", "-"}, tables_file({table_beside, before, table_beside, after}))}) {
      CHECK_CONTAINS(message, "Give only the latest export");
    }
  }
}

TEST_CASE("creation times tell the dropped copies in the parts of one export") {
  const MemoryFolder scratch;
  const MadeTable old = with_column(table_in_fail_safe, "creation_time", "2026-03-01 08:00:00");
  const MadeTable made_again = with_column(table_live, "creation_time", "2026-03-02 08:00:00");
  CHECK(ask(two_exports(scratch, {old}, {made_again, old}))["datasets.0.physical_cost"].number() ==
        near(2 * 0.04));
}

TEST_CASE("exports must agree on a dataset's settings, and one may supply what the other lacks") {
  const MemoryFolder scratch;
  const MadeTable physical = with_column(table_live, "storage_billing_model", "PHYSICAL");
  for (const MadeTable& table : {table_live, table_beside}) {
    const MadeTable logical = with_column(table, "storage_billing_model", "LOGICAL");
    CHECK_CONTAINS(refusal(two_exports(scratch, {logical}, {physical})),
                   "b.jsonl:1: the dataset \"shop\" has another storage_billing_model");
  }
  CHECK_CONTAINS(
      refusal(two_exports(scratch, {with_column(table_live, "max_time_travel_hours", "48")},
                          {with_column(table_live, "max_time_travel_hours", "96")})),
      "another max_time_travel_hours");
  const Json dataset = ask(two_exports(scratch, {table_live}, {physical}))["datasets.0"];
  CHECK(dataset["current_cost"].number() == near(0.04));
  CHECK(dataset["statement"].is_null());
  CHECK_CONTAINS(
      refusal(two_exports(scratch, {table_live}, {with_column(table_live, "location", "US")})),
      "a.jsonl:1: the dataset \"shop\" has no location");
}

TEST_CASE("a location is found under its usual names: London is $0.023 and $0.052 a GiB") {
  const MadeTable table{"t", 1000, 0, 100};
  for (const char* column :
       {"location", "Region", "job_location", "dataset_location", "tableLocation", "bq_region"}) {
    const Json dataset = first_dataset({with_column(table, column, "region-europe-west2")});
    CHECK(dataset["logical_cost"].number() == near(23));
    CHECK(dataset["physical_cost"].number() == near(5.2));
  }
  const MadeTable both = with_column(with_column(table, "region", "EMEA"), "location", "EU");
  CHECK(first_dataset({both})["physical_cost"].number() == near(4.4));
  CHECK(
      first_dataset({both}, {"--set", "location.eu.storage.active_physical=0.03"})["physical_cost"]
          .number() == near(3));
  CHECK_CONTAINS(ask({"storage", "-"}, tables_file({table})).note("assumed-location"), "--region");
}

TEST_CASE("temporary tables are billed for live, active bytes, and get no advice") {
  for (const std::string& name :
       {"_script" + made_up_digest, "_" + made_up_digest, std::string("_SESSION")}) {
    const std::vector<MadeTable> tables{table_in(name, {"tmp", 1000, 0, 30, 0, 20, 20}),
                                        table_in(name, table_in_time_travel)};
    const Json dataset = first_dataset(tables, {"--time-travel-days", "2"});
    CHECK(dataset["kind"].text() == "hidden");
    CHECK(dataset["current_cost"].number() == near(1000 * 0.02));
    CHECK(dataset["physical_cost"].number() == near(10 * 0.04));
    CHECK(dataset["saving"].number() == 0);
    CHECK(dataset["statement"].is_null());
    const std::string text = unwrapped(run_program({"storage", "-"}, tables_file(tables)).out);
    CHECK_CONTAINS(text, "There is nothing to switch, at $20.00 a month");
    CHECK(!contains(text, "ALTER SCHEMA"));
  }
}

TEST_CASE("cached results are free") {
  const MadeTable result{"anon" + made_up_digest, 1000, 0, 10};
  const Json report =
      ask({"storage", "-"},
          tables_file({table_in("_" + made_up_digest, result),
                       table_in("_script" + made_up_digest, result),
                       table_in("_script" + made_up_digest, {"anonymised", 5, 0, 1})}));
  CHECK(report["datasets"].size() == 1);
  CHECK(report["datasets.0.current_cost"].number() == near(5 * 0.02));
}

TEST_CASE("a user's dataset may start with an underscore") {
  for (const char* name : {"_staging", "_scripts", "_script_archive", "_sessions", "_2026", "_"}) {
    const Json dataset = first_dataset({table_in(name, {"anon_users", 10, 0, 1})});
    CHECK(dataset["saving"].number() == near(0.20 - 0.04));
    CHECK_CONTAINS(dataset["statement"].text(), name);
  }
}

TEST_CASE("a deleted dataset gets no advice, and no part in that for a new one of its name") {
  const auto physical = [](const MadeTable& table) {
    return with_column(table, "storage_billing_model", "PHYSICAL");
  };
  const MadeTable dropped = physical({"old", 500, 0, 100, 0, 100, 0, "BASE TABLE", true});
  const MadeTable with_dataset = with_column(dropped, "table_deletion_reason", "DATASET_DELETION");
  for (const MadeTable& table : {dropped, with_dataset}) {
    const Json dataset = first_dataset({table}, {"--time-travel-days", "2"});
    CHECK(dataset["kind"].text() == "deleted");
    CHECK(dataset["current_cost"].number() == near(100 * 0.04));
    CHECK(dataset["saving"].number() == 0);
    CHECK(dataset["statement"].is_null());
  }
  CHECK(first_dataset({with_dataset, physical(table_live)})["statement"].is_null());
  // Even an empty table shows that the dataset is there.
  CHECK(first_dataset({dropped, physical({"empty"})})["saving"].number() == near(100 * 0.04));
}

TEST_CASE("no change is advised that a clone could turn into a loss") {
  // The table saves $0.16. The clone would lose up to $0.02 for each of its GiB.
  const auto beside_clone = [](double size) {
    return first_dataset({table_live, {"c", size, 0, size, 0, 0, 0, "CLONE"}});
  };
  CHECK(beside_clone(7)["saving"].number() == near(0.16));
  CHECK(beside_clone(9)["undecided"].flag());
  CHECK(beside_clone(9)["statement"].is_null());
}

TEST_CASE("an export of exactly 100 rows, or without table types, is doubted") {
  const auto doubted = [](const std::vector<MadeTable>& tables) {
    return contains(unwrapped(run_program({"storage", "-"}, tables_file(tables)).out),
                    "This is not sure");
  };
  std::vector<MadeTable> tables;
  tables.reserve(100);
  for (int i = 0; i < 100; ++i) tables.push_back({std::to_string(i), 10, 0, 1});
  CHECK(doubted(tables));
  tables.pop_back();
  CHECK(!doubted(tables));
  tables.back().type = "";
  CHECK(doubted(tables));
}

TEST_CASE("the engine's answer on storage holds its verdict and its totals") {
  const auto answer_for = [](const MadeTable& table, std::optional<Period> window = {}) {
    Sources sources;
    sources.add("tables.jsonl", tables_file({table}));
    return answer(StorageRequest{.paths = {"tables.jsonl"}, .window = window}, sources);
  };
  const StorageResult result = answer_for(table_live);
  CHECK(result.verdict == StorageVerdict::change);
  CHECK(result.cost_today.count() == near(10 * 0.02));
  CHECK(result.saving.count() == near(10 * 0.02 - 1 * 0.04));

  const MadeTable dense{"t", 10, 0, 9};
  CHECK(answer_for(dense).verdict == StorageVerdict::use_assumed);
  CHECK(answer_for(with_column(dense, "storage_billing_model", "LOGICAL")).verdict ==
        StorageVerdict::keep);
  CHECK(answer_for(table_in_time_travel).verdict == StorageVerdict::nothing_to_switch);
  CHECK(answer_for(table_with_short_window(), unit::day * 7).verdict ==
        StorageVerdict::window_costs_more);
}

TEST_CASE("a dataset that a longer window makes dearer keeps its place in the table") {
  const std::string file =
      tables_file({table_with_short_window(), table_in("_script" + made_up_digest, table_live)});
  const std::string text = run_program({"storage", "-", "--time-travel-days", "7"}, file).out;
  CHECK_CONTAINS(unwrapped(text), "shop physical");
  CHECK(!contains(text, made_up_digest));
}

TEST_CASE("a dataset's name stays a name in its statement") {
  MadeTable table{"t", 10, 0, 1};
  table.more = R"("table_schema":"a`;\\\n")";
  CHECK_CONTAINS(first_dataset({table})["statement"].text(), R"(.`a\x60;\x5c\x0a` SET)");
}

TEST_CASE("a missing size or price is refused, never taken as zero") {
  const std::string file = tables_file({{"t", 10, 0, 1}});
  CHECK_CONTAINS(refusal({"storage", "-"}, replaced(file, "fail_safe_physical", "other")),
                 "no fail_safe_physical_bytes");
  CHECK_CONTAINS(refusal({"storage", "-", "--region", "aws-us-east-1"}, file),
                 "--set location.aws-us-east-1.storage.active_physical=PRICE");
  CHECK_CONTAINS(refusal({"storage", "-", "--time-travel-days", "1"}, file), "from 2 to 7");
}

}  // namespace bqworth::test
