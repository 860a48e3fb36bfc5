// --output replaces nothing that was read, and no other output.
#include <filesystem>

#include "support/models.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace bqworth::test {
namespace {

constexpr const char* two_runs =
    "variant,slot_ms,total_bytes_billed\na,1000,20000000\nb,2000,20000000\n";

void check_kept(Words words, const std::string& path) {
  INFO(path);
  const std::string before = content_of(path);
  words.insert(words.end(), {"--format", "json", "--output", path});
  CHECK_CONTAINS(refusal(words), "Write the report to another file");
  CHECK(content_of(path) == before);
}

}  // namespace

TEST_CASE("--output keeps models, scenarios and the scenarios that those extend") {
  const Scratch scratch;
  const std::string parent = scratch.write("parent.txt", "price_per_tib = 5");
  const std::string child = scratch.write("child.toml", "extends = 'parent.txt'");
  const std::string model =
      scratch.write("model.toml", "scenarios = ['child.toml']\n" + wide_table());
  for (const std::string& path : {parent, child, model}) check_kept({"decide", model}, path);
  check_kept({"scenarios", "--scenario", child}, parent);
}

TEST_CASE("--output keeps job files in nested folders and behind links") {
  const Scratch scratch;
  const std::string jobs = scratch.write("export/2026/01/jobs.csv", two_runs);
  std::filesystem::create_symlink(jobs, scratch.path("soft.csv"));
  std::filesystem::create_hard_link(jobs, scratch.path("hard.csv"));
  for (const std::string& path : {jobs, scratch.path("soft.csv"), scratch.path("hard.csv")}) {
    check_kept({"compare", scratch.path("export")}, path);
    check_kept({"compare", scratch.path("soft.csv")}, path);
  }
  // A page in that folder is not read, so it can be written again and again.
  for (int run = 0; run < 2; ++run)
    ask({"compare", scratch.path("export"), "--output", scratch.path("export/report.html")});
}

TEST_CASE("--output keeps the files that a model, a scenario or an option names") {
  const Scratch scratch;
  const std::string runs = scratch.write("runs.csv", two_runs);
  check_kept({"decide", scratch.write("model.toml", R"(
    measurements = ["runs.csv"]
    workload.queries = "30 / day"
    option = [{ name = "a", query.variant = "a" }, { name = "b", query.variant = "b" }]
  )")},
             runs);
  const std::string history = scratch.write("history.csv",
                                            "job_id,start_time,end_time,total_slot_ms\nj,2026-03-"
                                            "02T10:00:00.123Z,2026-03-02T11:00:09.456Z,9000\n");
  check_kept({"compare", runs, "--scenario",
              scratch.write("ours.toml", "extends = 'enterprise'\nhistory = 'history.csv'")},
             history);
  const std::string volumes = scratch.write("volumes.toml", "a = '1 / day'");
  check_kept({"diff", runs, runs, "--volume", volumes}, volumes);
}

TEST_CASE("two outputs cannot be one file") {
  const Scratch scratch;
  std::filesystem::create_symlink("r.md", scratch.path("link.json"));
  for (const char* other : {"r.md", "./r.md", "link.json"}) {
    CHECK_CONTAINS(
        refusal({"scenarios", "--output", scratch.path("r.md"), "--output", scratch.path(other)}),
        "is the same file as");
  }
  CHECK_FALSE(std::filesystem::exists(scratch.path("r.md")));
}

}  // namespace bqworth::test
