// Seeded synthetic histories, whose totals are known from the way that they are made.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <map>
#include <random>
#include <span>

#include "job_files.hpp"
#include "support/memory_folder.hpp"

namespace bqworth::test {
namespace {

struct Row {
  std::string id;
  std::string parent;
  const char* statement;
  std::string team;
  std::uint64_t slot_ms;
  std::uint64_t billed;
};

using Totals = std::map<std::string, std::pair<double, double>>;  // slot-ms and bytes by team

struct History {
  std::vector<Row> rows;
  Totals totals;
};

// One run in four is a script, whose team is on its parent alone.
History history(std::mt19937& random, int runs) {
  History made;
  for (int run = 0; run < runs; ++run) {
    Row job{fmt::format("job{}", run), "", "SELECT", fmt::format("t{}", random() % 5), 0, 0};
    const auto statements = random() % 4 == 0 ? 1 + random() % 3 : 0;
    for (std::size_t step = 0; step < std::max<std::size_t>(statements, 1); ++step) {
      const Row part{fmt::format("{}_{}", job.id, step),
                     job.id,
                     "SELECT",
                     "",
                     random() % 100000,
                     (random() % 9000) << 20};
      if (statements > 0) made.rows.push_back(part);
      job.slot_ms += part.slot_ms;
      job.billed += part.billed;
    }
    if (statements > 0) job.statement = "SCRIPT";
    made.totals[job.team].first += static_cast<double>(job.slot_ms);
    made.totals[job.team].second += static_cast<double>(job.billed);
    made.rows.push_back(job);
  }
  return made;
}

enum class Container : std::uint8_t { csv, tsv, lines, array, pretty, rest };
constexpr int containers = 6;

// The SQL holds everything that could be taken for the end of a record.
std::string record(const Row& row, Container container) {
  const char* pattern =
      R"({{"job_id":"{0}",{6}"parent_job_id":"{1}","statement_type":"{2}","labels":[{{"key":"a"}},{6})"
      R"({{"key":"team","value":"{3}"}}],"query":"SELECT \"}},\n{{]\\","total_slot_ms":{4},)"
      R"("total_bytes_billed":"{5}"{6}}})";
  if (container == Container::rest) {
    pattern = R"({{"jobReference":{{"jobId":"{0}"}},"configuration":{{"labels":{{"team":"{3}"}}}},)"
              R"("statistics":{{"parentJobId":"{1}","totalSlotMs":"{4}",)"
              R"("query":{{"statementType":"{2}","totalBytesBilled":"{5}"}}}}}})";
  } else if (container <= Container::tsv) {
    pattern =
        "{0}{6}{1}{6}{2}{6}\"{{\"\"team\"\":\"\"{3}\"\"}}\"{6}\"SELECT "
        "\"\"a\"\",\n\t1\r\n\"{6}{4}{6}{5}";
  }
  const char* const gaps[] = {",", "\t", "", "", "\n", ""};
  return fmt::format(fmt::runtime(pattern), row.id, row.parent, row.statement, row.team,
                     row.slot_ms, row.billed, gaps[static_cast<int>(container)]);
}

std::string file(std::span<const Row> rows, Container container) {
  std::vector<std::string> records;
  if (container <= Container::tsv) {
    std::string& header = records.emplace_back(
        "job_id,parent_job_id,statement_type,labels,query,total_slot_ms,total_bytes_billed");
    if (container == Container::tsv) std::replace(header.begin(), header.end(), ',', '\t');
  }
  for (const Row& row : rows) records.push_back(record(row, container));
  if (container == Container::array) return fmt::format("[{}]", fmt::join(records, ","));
  return fmt::format("{}\n", fmt::join(records, "\n"));
}

Totals totals(const JobTable& table) {
  Totals sums;
  for (std::size_t job = 0; job < table.size(); ++job) {
    auto& sum = sums[table.keys[0].cells[job]];
    sum.first += table.slot_time[job].count();
    sum.second += table.billed[job].count();
  }
  return sums;
}

}  // namespace

TEST_CASE("shuffling, repeating, splitting and repacking rows leave the totals as they are") {
  for (unsigned seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    History made = history(random, 60);
    std::vector<Row>& rows = made.rows;
    for (auto count = random() % 40; count > 0; --count)
      rows.push_back(rows[random() % rows.size()]);
    std::shuffle(rows.begin(), rows.end(), random);

    const MemoryFolder files;
    JobRequest request = asking({"label:team"});
    for (std::span<const Row> rest = rows; !rest.empty();) {
      const auto part = rest.first(std::min<std::size_t>(random() % 50, rest.size()));
      const std::string text = file(part, static_cast<Container>(random() % containers));
      request.paths.push_back(files.write(std::to_string(request.paths.size()),
                                          random() % 3 == 0 ? gzipped(text) : text));
      rest = rest.subspan(part.size());
    }
    for (const ScriptsAs scripts : {ScriptsAs::statements, ScriptsAs::one_run}) {
      request.scripts = scripts;
      const JobTable table = read_files(request);
      CHECK(totals(table) == made.totals);
      std::size_t accounted = table.size();
      for (const auto& reason : table.account.left_out) accounted += reason.count;
      CHECK(accounted == rows.size());
      CHECK(table.account.rows == rows.size());
      if (scripts == ScriptsAs::one_run) CHECK(table.size() == 60);
    }
  }
}

TEST_CASE("files of many chunks give the same rows and the same first error on any threads") {
  std::mt19937 random(1);
  const History made = history(random, 6000);
  for (int kind = 0; kind < containers; ++kind) {
    CAPTURE(kind);
    const std::string text = file(made.rows, static_cast<Container>(kind));
    REQUIRE(text.size() > 600000);
    std::vector<Row> spoilt = made.rows;
    spoilt[5000].slot_ms = spoilt[8000].slot_ms = ~std::uint64_t{0};
    const std::string bad = file(spoilt, static_cast<Container>(kind));
    const std::string before = file(std::span(spoilt).first(5000), static_cast<Container>(kind));
    const std::string first_error =
        fmt::format("bad:{}: ", 1 + std::count(before.begin(), before.end(), '\n'));

    const MemoryFolder files;
    JobRequest good = asking({"label:team"});
    good.paths = {files.write("good", gzipped(text)), files.write("again", text)};
    JobRequest failing = good;
    failing.paths = {good.paths[0], files.write("bad", bad), files.write("worse", "{")};
    Counts order;
    for (const std::size_t threads : {1, 2, 4}) {
      const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
      const JobTable table = read_files(good);
      CHECK(totals(table) == made.totals);
      if (order.empty()) order = counts(table.slot_time);
      CHECK(counts(table.slot_time) == order);
      CHECK_SAYS(read_error(failing), first_error.c_str());
    }
  }
}

}  // namespace bqworth::test
