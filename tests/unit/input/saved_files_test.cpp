// Synthetic files as people, spreadsheets and shells save them, and as they break.
#include <doctest/doctest.h>

#include <sstream>

#include "input/jobs/records/progress_bar.hpp"
#include "input/sources.hpp"
#include "job_files.hpp"
#include "support/scratch.hpp"

namespace bqworth::test {
namespace {

const char* const clean = "variant,slot_ms,billed_bytes\na b,1234.5,1048576\nc,7,0\n";
const char* const first_job = R"({"variant":"a b","slot_ms":1234.5,"billed_bytes":"1048576"})";
const char* const second_job = R"({"variant":"c","slot_ms":7,"billed_bytes":0})";

std::string json(const char* before, const char* between, const char* after) {
  return std::string(before) + first_job + between + second_job + after;
}

}  // namespace

TEST_CASE("a file as it is really saved gives the clean file's jobs") {
  const std::string_view text = clean;
  const std::vector<std::string> files{
      "\uFEFF" + std::string(clean),
      as_utf16(clean),
      gzipped(as_utf16(clean)),
      gzipped(text.substr(0, 9)) + gzipped("") + gzipped(text.substr(9)),
      "variant,slot_ms,billed_bytes\r\na b,1234.5,1048576\r\nc,7,0\r\n",
      "variant,slot_ms,billed_bytes\ra b,1234.5,1048576\rc,7,0\r",
      "variant\tslot_ms\tbilled_bytes\na b\t1234.5\t1048576\nc\t7\t0\n",
      "sep=;\nVariant;Slot MS;Billed-Bytes\na b;1.234,5;1.048.576\nc;7;0\n",
      "variant;slot_ms;billed_bytes\na\u00A0b;1\u202F234,5;1'048'576\nc;7;0\n",
      "variant, slot_ms, billed_bytes\n a b , \"1,234.5\" ,\"10,48,576\"\nc,7,0\n",
      "[Draft] March's 5\" report,,\n\n" + std::string(clean),
      "variant,slot_ms,billed_bytes\n,,\na b,1234.5,1.048576E+6\n\nc,7,0\n",
      "variant,slot_ms,billed_bytes\na b,1234.5,1048576,\nc,7,0,\n",
      std::string("variant,slot_ms,billed_bytes\na b,1234.5,1048576\n") +
          "\uFEFFvariant,slot_ms,billed_bytes\nc,7,0\n",
      "variant,query,slot_ms,billed_bytes\na b,\"SELECT 1,\n\"\"x\"\"\",1234.5,1048576\nc,,7,0\n",
      "\rWaiting on j ... (0s) Current status: DONE   \n" + std::string(clean),
      json("\rWaiting on j ... (0s) Current status: RUNNING\rWaiting on j ... DONE\n[", ",", "]"),
      json("", "\r\n", "\r\n"),
      json("\n", "\n\n\uFEFF", ""),
      json("[\n", "][", "\n]\n"),
      json("", "", ""),
      as_utf16(json("[", ",\r\n", "]\r\n")),
  };
  for (const std::string& file : files) {
    CAPTURE(file);
    const JobTable table = read_text(file, asking({"variant"}));
    CHECK(cells(table, "variant") == "a b|c");
    CHECK(counts(table.slot_time) == Counts{1234.5, 7});
    CHECK(counts(table.billed) == Counts{mib, 0});
    CHECK(table.account.notes.empty());
  }
}

TEST_CASE("1.234 is read by the decimal mark that the file shows, or refused") {
  CHECK(counts(read_text("variant;slot_ms\na;1.234\nb;0,5\n").slot_time) == Counts{1234, 0.5});
  CHECK(counts(read_text("variant;slot_ms\na;1.234\nb;0.5\n").slot_time) == Counts{1.234, 0.5});
  CHECK(counts(read_text("variant,slot_ms\na,1.234\nb,\"1,234\"\n").slot_time) ==
        Counts{1.234, 1234});
  CHECK_SAYS(read_error("variant;slot_ms\na;1.234\n"), "input:2: \"1.234\" could be 1.234 or 1234");
  CHECK_SAYS(read_error("variant,billed_gib\na,\"1,234\"\n"), "could be 1234 or 1.234");
}

TEST_CASE("Excel's short form of a figure is read, with a note") {
  const JobTable table = read_text("billed_bytes\n1.09951E+12\n");
  CHECK(counts(table.billed) == Counts{1099510000000});
  CHECK_SAYS(note(table, "rounded-figures"), "1 row");
}

TEST_CASE("each spelling of a timestamp gives the same moment") {
  // 2026-03-02 is day 20,514 since 1970, so its 01:02:03.5 is 1,772,413,323.5 s.
  JobRequest request;
  request.details.times = true;
  for (const std::string spelling :
       {"2026-03-02 01:02:03.5 UTC", "2026-03-02 01:02:03.500000", "2026-03-02T01:02:03.500Z",
        "2026-03-02T01:02:03.500000000Z", "2026-03-02 06:32:03.5+05:30", "2026-03-01 17:02:03.5-08",
        "2026/03/02 1:02:03.5 +0000", "1772413323.5", "1.7724133235E9", "1772413323500",
        "1772413323500.0", "1772413323500000"}) {
    CAPTURE(spelling);
    const JobTable table = read_text("start_time,elapsed_ms\n" + spelling + ",250\n", request);
    CHECK(table.start[0].time_since_epoch().count() == 1772413323500);
    CHECK(table.end[0].time_since_epoch().count() == 1772413323750);
  }
}

TEST_CASE("times that have lost their digits are noted or refused") {
  const JobTable table =
      read_text("start_time,end_time\n2026-03-02 00:00:00,2026-03-02 00:00:02\n");
  CHECK(counts(table.elapsed) == Counts{2000});
  CHECK_SAYS(note(table, "whole-seconds"), "UNIX_MILLIS");
  for (const std::string time : {"03/02/2026 00:00", "1.77241E+12", "46083.5",
                                 "2026-02-30 00:00:00", "2026-03-02", "2026-03-02 13:00:00 PM"}) {
    CHECK_SAYS(read_error("start_time,end_time\n" + time + ",1872409600\n"), time.c_str());
  }
  CHECK_SAYS(read_error("start_time,end_time\n1772409601,1772409600\n"), "before it starts");
}

TEST_CASE("a bad figure is refused with its line, column and value") {
  for (const std::string value :
       {"-5", "12 ms", "inf", "1e400", "1e19", "#DIV/0!", "1.2.3", "0x10"}) {
    CHECK_SAYS(read_error("variant,Slot ms\na,1\nb," + value + "\n"),
               ("standard input:3: Slot ms is \"" + value).c_str());
  }
  CHECK_SAYS(read_error(R"({"slot_ms": [1]})"), "not a number");
  CHECK_SAYS(read_error(R"({"jobs": [{"slot_ms": 1}, {"slot_ms": -1}]})"), "item 2 of \"jobs\"");
}

TEST_CASE("a malformed file is refused with its line and cause") {
  const std::vector<std::pair<std::string, const char*>> files{
      {"variant,slot_ms,elapsed_ms\na,1,2\nb,1", ":3: the row that starts with \"b\" has 2 fields"},
      {"variant,slot_ms,elapsed_ms\na,1,\nb,1,234,\n", ":3: the row that starts with \"b\" has 4"},
      {"variant,slot_ms\na,1\n\"b,2\n", ":3: a quoted value never ends"},
      {"variant,slot_ms\n5\" disk,1\n", ":2: \"5\" disk\" has a stray quote"},
      {"variant,slot_ms\na,1\nb,2\nTotal,3\n", ":4: the last row looks like a total"},
      {"job_id,slot_ms\na,1\nb,2\n,3\n", ":4: the last row looks like a total"},
      {"a,1\nvariant,slot_ms\nb,2\n", ":1: this row of figures is above the header"},
      {"slot_ms,Slot MS\n1,2\n", ":1: the columns \"slot_ms\" and \"Slot MS\""},
      {"variant,slot_ms\ncaf\xE9,1\n", ":2: the variant of this job is not UTF-8"},
      {"{\"slot_ms\":1}\n{\"slot_ms\":1,}\n{}\n", ":2: the record that starts here is not valid"},
      {"{\"slot_ms\":1,\"slot_ms\":2}", ":1: the record has \"slot_ms\" twice"},
      {"{\"slot_ms\":1}\nDone.\n", ":2: \"Done.\" stands where a JSON object should"},
      {"# March\n{\"slot_ms\":1}\n", ":1: \"# March\" stands where a JSON object should"},
      {"{\"a\":" + std::string(1024, '['), ":1: the record is nested over 1024 deep"},
      {gzipped(clean) + "more", "gzip data is damaged"},
      {as_utf16(clean) + "x", "UTF-16LE text is damaged"},
      {"PAR1", "Parquet. Export it as JSON or CSV"},
      {"Obj\x01", "Avro"},
      {"PK\x03\x04", "Save the sheet as CSV"},
      {"+---------+\n| slot_ms |\n", "--format=csv"},
      {"", "holds no jobs"},
      {"[]", "holds no jobs"},
  };
  for (const auto& file : files)
    CHECK_SAYS(read_error(file.first, asking({"variant"})), file.second);
}

TEST_CASE("a variant may be called total") {
  CHECK(read_text("variant,slot_ms\na,1\ntotal,2\na,1\ntotal,3\n").size() == 4);
}

TEST_CASE("a cut anywhere in a JSON array or a gzip file is an error") {
  for (const std::string& whole : {json("[", ",\n", "]"), gzipped(clean)}) {
    for (std::size_t length = 1; length < whole.size(); ++length) {
      CAPTURE(length);
      CHECK_SAYS(read_error(whole.substr(0, length)), "standard input");
    }
  }
}

TEST_CASE("a gzip header or trailer may lie across two reads of the file") {
  const auto named = [](std::string packed, std::size_t letters) {
    packed[3] = 8;  // the flag for a file name, which follows the ten fixed bytes
    return packed.insert(10, std::string(letters, 'n') + '\0');
  };
  const std::string first = gzipped("slot_ms\n1\n");
  for (std::size_t end = 65536 - 24; end < 65536 + 48; ++end) {
    CAPTURE(end);
    const JobTable table =
        read_text(named(first, end - first.size() - 1) + named(gzipped("2\n"), 5));
    CHECK(counts(table.slot_time) == Counts{1, 2});
  }
}

TEST_CASE("a gzip file whose checksum or length is wrong is refused") {
  for (const std::size_t from_end : {1, 8}) {
    std::string packed = gzipped(clean);
    packed[packed.size() - from_end] ^= 1;
    CHECK_SAYS(read_error(packed), "gzip data is damaged");
  }
}

TEST_CASE("each row gets its own labels, however many texts of them there are") {
  std::string csv = "slot_ms,labels\n";
  std::string expected;
  for (std::size_t row = 0; row < 4000; ++row) {
    const std::string value = std::to_string(row % 1500 + (row % 3 == 0 ? 1ULL << 60 : 0));
    csv.append(R"(1,"[{""key"":""n"",""value"":)").append(value).append("}]\"\n");
    expected.append(row > 0 ? "|" : "").append(value);
  }
  CHECK(cells(read_text(csv, asking({"label:n"})), "label:n") == expected);
}

TEST_CASE("long names that differ in one letter are different columns") {
  const std::string json = R"({"slot_ms":1,"aaaaaaaaaxaaaaaaaaaaaaaaaaaaaaaaaa":"x",)"
                           R"("aaaaaaaaayaaaaaaaaaaaaaaaaaaaaaaaa":"y"})";
  const char* key = "aaaaaaaaayaaaaaaaaaaaaaaaaaaaaaaaa";
  CHECK(cells(read_text(json, asking({key})), key) == "y");
}

TEST_CASE("a CSV file whose last figure may be cut short earns a note") {
  CHECK_SAYS(note(read_text("variant,slot_ms\na,12"), "no-final-line-end"), "cut off");
  CHECK(read_text("slot_ms,variant\n12,a").account.notes.empty());
}

TEST_CASE("a record may be long, but not over 64 MiB") {
  const std::string start = "slot_ms,query\n1,x\n2,\"";
  CHECK(read_text(start + std::string(1 << 20, 'x') + "\"\n3,y\n").size() == 3);
  CHECK_SAYS(read_error(start + std::string(65 << 20, 'x')),
             ":3: the record that starts here is over 64 MiB");
}

TEST_CASE("empty shards are read, and a missing file is named") {
  const Scratch scratch;
  scratch.write("shards/0", gzipped(""));
  scratch.write("shards/1", gzipped(clean));
  scratch.write("shards/2", "variant,slot_ms,billed_bytes\n");
  scratch.write("shards/3", "");
  JobRequest request;
  request.paths = {scratch.path("shards")};
  CHECK(read_files(request).size() == 2);
  request.paths.push_back(scratch.path("gone.csv"));
  CHECK_SAYS(read_error(request), "gone.csv: the file cannot be read");
}

TEST_CASE("a text file is UTF-8 whatever its byte-order mark") {
  const Scratch scratch;
  CHECK(Sources().text(scratch.write("a", "\uFEFFx = 'é'\n"), {}) == "x = 'é'\n");
  CHECK(Sources().text(scratch.write("b", as_utf16("x = 1\r\n")), {}) == "x = 1\r\n");
  CHECK(Sources().text(scratch.write("c", std::string("\xFE\xFF\0x\0\xE9", 6)), {}) == "xé");
  std::istringstream in("x");
  CHECK(Sources(&in).text("-") == "x");
  CHECK_THROWS_WITH(Sources().text("gone.toml", {"model.toml", 3}),
                    doctest::Contains("model.toml:3: gone.toml"));
  CHECK_THROWS_AS(Sources().text(scratch.path(""), {}), InputError);
}

TEST_CASE("the progress bar appears after a second, and wipes itself") {
  std::ostringstream terminal;
  {
    const records::ProgressBar::Clock::time_point start;
    records::ProgressBar bar(&terminal, 8 << 20, start);
    bar.show(1 << 20, start + std::chrono::milliseconds(900));
    CHECK(terminal.str().empty());
    bar.show(2 << 20, start + std::chrono::milliseconds(1100));
    CHECK_SAYS(terminal.str(), "25%, 2 MiB");
  }
  CHECK(terminal.str().ends_with("\r\x1b[K"));
}

}  // namespace bqworth::test
