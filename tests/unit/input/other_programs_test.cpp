// Synthetic job files as pandas, DuckDB, spreadsheets and bq leave them.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "input/jobs/records/literals.hpp"
#include "job_files.hpp"

namespace bqworth::test {
namespace {

// In seconds since 1970.
double first_start(const std::string& rows) {
  JobRequest request;
  request.details.times = true;
  return read_text("elapsed_ms;start_time\n" + rows, request).start[0].time_since_epoch().count() /
         1000;
}

std::string start_error(const std::string& rows) {
  JobRequest request;
  request.details.times = true;
  return read_error("elapsed_ms;start_time\n" + rows, request);
}

// 2026-03-02 is day 20,514 since 1970.
constexpr double second_of_march = 20514 * 86400.0;

}  // namespace

TEST_CASE("records and lists are read as Python, NumPy and DuckDB print them") {
  const std::pair<const char*, const char*> literals[] = {
      {R"({'a': None, 'b': "it's", 'c': 'x\ny\xa0\\'})",
       R"({"a":null,"b":"it's","c":"x\ny\u00a0\u005c"})"},
      {R"({'a': 007, 'b': NULL, 'c': 'Can\'t, x'})", R"({"a":"007","b":null,"c":"Can't, x"})"},
      {"{'a': Expected ) or , at [1:2], 'b': }", R"({"a":"Expected ) or , at [1:2]","b":""})"},
      {"[{'a': 1}\n {'a': np.int64(2)}]", R"([{"a":"1"},{"a":"2"}])"},
      {"{'a': array(['x', 'y'],\n      dtype=object), 'b': array([], dtype=int64)}",
       R"({"a":["x","y"],"b":[]})"},
      {"{'t': datetime.datetime(2026, 3, 2, tzinfo=<UTC>), 'u': {'v': 1}}",
       R"-({"t":"datetime.datetime(2026, 3, 2, tzinfo=<UTC>)","u":{"v":"1"}})-"},
      {"['p.d.a' 'p.d.b']", R"(["p.d.a","p.d.b"])"},
      {"[p.d.a, p.d.b]", R"(["p.d.a","p.d.b"])"},
      {"{team=ads, env=prod}", R"({"team":"ads","env":"prod"})"},
      {"[('team', 'ads')]", R"([["team","ads"]])"},
  };
  for (const auto& each : literals)
    CHECK(records::literal_as_json(each.first).value_or("nothing") == each.second);
  for (const char* broken : {"[{'a': 1}", "{'a': 'x}", "[1] x", "[{'a': 1} ... {'a': 2}]", "{a}"})
    CHECK(!records::literal_as_json(broken));
  CHECK(!records::literal_as_json(std::string(100'000, '[')));
}

TEST_CASE("a data frame's CSV gives its labels, tables and failures") {
  const JobTable table = read_text(
      ",job_id,error_result,labels,referenced_tables,total_bytes_billed\n"
      "0,a,,\"[{'key': 'env', 'value': 'x'}\n {'key': 'team', 'value': 'ads'}]\","
      "\"[{'project_id': p, 'dataset_id': d, 'table_id': 2026}]\",1048576.0\n"
      "1,b,\"{'reason': 'invalidQuery', 'message': None}\",[],[],1048576.0\n"
      "2,c,\"{'reason': NULL, 'message': NULL}\",[],[],1048576.0\n",
      asking({"label:team", "table", "error_reason"}));
  CHECK(cells(table, "label:team") == "ads||");
  CHECK(cells(table, "table") == "p.d.2026||");
  CHECK(cells(table, "error_reason") == "|invalidQuery|");
}

TEST_CASE("pandas writes true and false as numbers in a column with gaps") {
  const JobTable table = read_text("slot_ms,cache_hit\n1,0.0\n0,1.0\n1,\n", asking({"cache_hit"}));
  CHECK(cells(table, "cache_hit") == "false|true|false");
}

TEST_CASE("pandas' other JSON layouts are refused with the one to use") {
  for (const char* json : {R"({"job_id":{"0":"a"},"slot_ms":{"0":1}})", R"({"slot_ms":{"a":1}})",
                           R"({"0":{"slot_ms":1}})", R"({"a":{"slot_ms":1}})", R"([["a",1]])",
                           R"({"columns":["slot_ms"],"index":[0],"data":[[1]]})",
                           R"({"schema":{"fields":[]},"data":[{"slot_ms":1}]})"})
    CHECK_SAYS(read_error(json), "orient=\"records\"");
}

TEST_CASE("a spreadsheet's time is read where it has one meaning") {
  for (const std::string time :
       {"2026-03-02 1:05 PM", "2026-03-02 13:05:00 utc", "2026-03-02 05:05:00 PST",
        "2026-03-02T14:05:00 CET", "Mar 2, 2026, 1:05:00\u202FPM", "2 March 2026 13:05",
        "02-Mar-2026 8:05 a.m. UTC-5", "2026.03.02 13:05", "3/2/2026 13:05\n1;3/25/2026 0:00",
        "3/2/26 1:05 PM\n1;3/25/26 0:00", "02.03.2026 13:05\n1;25.03.2026 00:00"}) {
    CAPTURE(time);
    CHECK(first_start("1;" + time + "\n") == second_of_march + 13 * 3600 + 300);
  }
  CHECK(first_start("1;2026-03-02 12:00 AM\n") == second_of_march);
  CHECK(first_start("1;2026-03-02 12:00 PM\n") == second_of_march + 12 * 3600);
  CHECK(first_start("1;3/3/2026 0:00\n") == second_of_march + 86400);
  CHECK(first_start("1;2 Oct 2026 0:00\n") == second_of_march + 214 * 86400);
}

TEST_CASE("the last row of a long file may settle whether the day comes first") {
  std::string rows;
  for (int row = 0; row < 30'000; ++row) rows += "1;02/03/2026 00:00:00\n";
  CHECK(first_start(rows + "1;13/03/2026 00:00:00") == second_of_march);
  CHECK(first_start(rows + "1;02/13/2026 00:00:00\n") == second_of_march - 27 * 86400);
  CHECK(read_text("elapsed_ms;start_time\n" + rows).size() == 30'000);
}

TEST_CASE("a time with two meanings is refused with the cause") {
  const std::pair<const char*, const char*> times[] = {
      {"03/02/2026 13:05", "whether the day or the month comes first"},
      {"3/25/2026 13:05\n1;25/3/2026 13:05", ":3: start_time is \"25/3/2026 13:05\", but other"},
      {"25/03/26 13:05", "year of two digits"},
      {"2026-03-02 13:05 CST", "time zone"},
      {"2026-03-02 13:05 America/Chicago", "time zone"},
      {"2026030209", "run together"},
      {"2603020905", "run together"},
      {"46083.5", "count of days"},
      {"2/30/2026 13:05", "not a date"},
  };
  for (const auto& each : times)
    CHECK_SAYS(start_error(fmt::format("1;{}\n", each.first)), each.second);
}

TEST_CASE("an error that bq wrote into the file is repeated") {
  for (const std::string before : {"", "\rWaiting on j ... DONE\n", "SELECT 1; -- at [1:1]\n"}) {
    CHECK_SAYS(read_error(before + "BigQuery error in query operation: Access Denied: p:region-\n"
                                   "us.JOBS: \"x, y\nhas no access.\n"),
               "Access Denied: p:region-us.JOBS: \"x, y has no access. Put");
  }
  CHECK_SAYS(read_error("Error in query string: Unrecognized name: slot_ms"), "Unrecognized name");
}

TEST_CASE("the statements that bq echoes are passed over, and lines keep their numbers") {
  std::string echo = "CREATE TEMP TABLE t AS SELECT 1; -- at [1:1]\nCreated p._s.t\n\nSELECT\n";
  for (int line = 0; line < 40; ++line) echo += "  job_id, slot_ms, billed_bytes, \"\n";
  echo += "FROM t; -- at [2:1]\n";
  CHECK(counts(read_text(echo + "slot_ms,query\n7,x; -- at [1:1]\n").slot_time) == Counts{7});
  CHECK(counts(read_text(echo + R"([{"slot_ms":7}])").slot_time) == Counts{7});
  CHECK_SAYS(read_error(echo + "slot_ms\n-1\n"), "standard input:47:");
}

TEST_CASE("a refusal names the columns that look usable") {
  CHECK_SAYS(read_error("tbl,billed_usd,shuffle_gb,gb_scanned,Slot time (sec)\na,0,1,2,3\n"),
             "--column 'slot_ms=Slot time (sec):s' --column 'billed_bytes=gb_scanned:GiB'");
  JobRequest history;
  history.details = history_details;
  CHECK_SAYS(read_error("start_ms,end_ms,tbScanned\n1772409600,1772409601,2\n", history),
             "--column 'billed_bytes=tbScanned:TiB'");
}

TEST_CASE("the unit of processed bytes is asked for only where a figure rests on it") {
  const std::string header = "billed_bytes,gb_processed,reservation_id\n";
  CHECK(counts(read_text(header + "5,1,r\n0,2,\n0,0,r\n").billed) == Counts{5, 0, 0});
  CHECK_SAYS(read_error(header + "0,2,r\n"), "processed_bytes=gb_processed:GiB");
  CHECK_SAYS(read_error(header + ",2,\n"), "processed_bytes=gb_processed:GiB");
}

}  // namespace bqworth::test
