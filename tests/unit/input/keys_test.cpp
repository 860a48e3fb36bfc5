// Keys, filters and --column, on synthetic jobs.
#include <doctest/doctest.h>

#include "job_files.hpp"
#include "support/memory_folder.hpp"

namespace bqworth::test {
namespace {

const char* const teams =
    "team,env,slot_ms\ngrowth,prod,1\nrisk,prod,2\ngrowth,dev,3\nops,prod,4\n";

JobRequest mapping(const char* column) {
  JobRequest request = asking({"variant"});
  request.columns = {column};
  return request;
}

}  // namespace

TEST_CASE("a key is a column, a label, the tables or the file") {
  for (const char* text : {"user_email", "label:team", "table", "file"}) {
    CHECK(JobKey::parse(text, {}).text() == text);
  }
  CHECK(JobKey::parse(" Label: team", {}) == JobKey{JobKey::Kind::label, "team"});
  CHECK_THROWS_AS(JobKey::parse("label:", {}), InputError);
  CHECK_THROWS_AS(JobFilter::parse("team", {}), InputError);
  CHECK(JobFilter::parse("query=a=b", {}).value == "a=b");
}

TEST_CASE("a table filter matches whole trailing parts of any table's name") {
  const auto accepts = [](const char* filter) {
    return JobFilter::parse(filter, {}).names("acme.shop.orders,acme.shop.users");
  };
  CHECK(accepts("table=shop.orders"));
  CHECK(accepts("table=acme.shop.users"));
  CHECK_FALSE(accepts("table=ders"));
  CHECK_FALSE(accepts("table=shop"));
}

TEST_CASE("a key that no record has is marked absent, and requiring it suggests the nearest") {
  const JobTable table =
      read_text(R"({"slot_ms": 1, "Run ID": 7, "into": {"table_id": "t"},
    "labels": {"team": "a"}})",
                asking({"run_id", "into.table_id", "pass", "label:taem", "team"}));
  CHECK(cells(table, "run_id") + cells(table, "into.table_id") + cells(table, "pass") == "7t");
  CHECK_FALSE(table.keys[2].present);
  for (const JobKey& key : {table.keys[3].key, table.keys[4].key}) {
    CHECK_THROWS_WITH(table.required_column(key, {}), doctest::Contains("\"label:team\"?"));
  }
}

TEST_CASE("filters on one key are alternatives, and all keys must hold") {
  const JobTable table =
      read_text(teams, asking({"team"}, {"team=growth", "env=prod", "team=ops"}));
  CHECK(counts(table.slot_time) == Counts{1, 4});
  CHECK(table.keys[0].cells.values == std::vector<std::string>{"growth", "ops"});
  CHECK(read_text("slot_ms,location\n1,us\n2,EU\n", asking({}, {"location=US"})).size() == 1);
}

TEST_CASE("a filter that cannot hold says what there is") {
  CHECK_SAYS(read_error(teams, asking({}, {"taem=ops"})), "Did you mean \"team\"?");
  CHECK_SAYS(read_error(teams, asking({}, {"team=sales"})), R"("growth", "ops" and "risk")");
  CHECK_SAYS(read_error(teams, asking({}, {"team=risk", "env=dev"})), R"(are "prod")");
}

TEST_CASE("the key file is the path as given, or each file of a lone folder") {
  const MemoryFolder files;
  const std::string first = files.write("old/0.csv", "slot_ms\n1\n");
  const std::string second = files.write("old/more/1.csv", "slot_ms\n2\n");
  const std::string other = files.write("new.csv", "slot_ms\n3\n");
  files.write("old/.DS_Store", "not jobs");
  JobRequest request = asking({"file"});
  request.paths = {files.path("old")};
  CHECK(cells(read_files(request), "file") == first + "|" + second);
  request.paths = {files.path("old"), other, first};
  CHECK(cells(read_files(request), "file") == files.path("old|") + files.path("old|") + other);
}

TEST_CASE("--column maps a renamed or rescaled column") {
  const char* const text = "Approach,Size,work,slot_ms\nx,1.5,2,9\n";
  CHECK(counts(read_text(text, mapping("billed_bytes=size:GB")).billed) == Counts{1536 * mib});
  CHECK(counts(read_text(text, mapping("billed_bytes=size:1e9")).billed) == Counts{1.5e9});
  CHECK(counts(read_text(text, mapping("slot_ms=work:slot-hours")).slot_time) == Counts{7.2e6});
  CHECK(cells(read_text(text, mapping("variant=approach")), "variant") == "x");
}

TEST_CASE("a --column that cannot be right is refused") {
  const char* const text = "size,gb_billed,slot_ms\n1,1,9\n";
  CHECK_SAYS(read_error(text, mapping("billed_byts=size")), "\"billed_bytes\"?");
  CHECK_SAYS(read_error(text, mapping("billed_bytes=size:ms")), "no unit of billed_bytes");
  CHECK_SAYS(read_error(text, mapping("billed_bytes=gb_billed")), "needs its unit");
  CHECK_SAYS(read_error("size,slot_ms\n1,9\n", mapping("billed_bytes=sise:GiB")), "\"size\"?");
}

TEST_CASE("a header that states its unit is read, unless the unit has two meanings") {
  const JobTable table = read_text("Billed (MiB),slot_seconds,duration_ms\n854,1.5,70\n");
  CHECK(counts(table.billed) == Counts{854 * mib});
  CHECK(counts(table.slot_time) == Counts{1500});
  CHECK(counts(table.elapsed) == Counts{70});
  CHECK_SAYS(read_error("slot_ms,gb_billed\n1,2\n"), "--column 'billed_bytes=gb_billed:GiB'");
  CHECK_SAYS(note(read_text("slot_ms,data_billed\n1,2\n"), "unread-column"),
             "billed_bytes=data_billed");
}

TEST_CASE("a file with no meter names its columns") {
  for (const char* text : {"name,cost\na,1\n", "name,cost\n", R"({"name": "a", "cost": 1})"}) {
    CHECK_SAYS(read_error(text), R"("name" and "cost")");
    CHECK_SAYS(read_error(text), "--column");
  }
}

}  // namespace bqworth::test
