// Prices in us, a GiB-month: logical $0.02 and $0.01, physical $0.04 and $0.02. Tables are
// synthetic.
#include <fmt/core.h>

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
                 "storage.active_physical");
  CHECK_CONTAINS(refusal({"storage", "-", "--time-travel-days", "1"}, file), "from 2 to 7");
}

}  // namespace bqworth::test
