// The commands that the docs and --help show without their output run as they stand, in a shell.
// `bq` and BigQuery are stand-ins, and the files that the commands name are synthetic.
#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <regex>

#include "unit/measure/bench.hpp"

namespace bqworth::test {
namespace {

// A reader's folder. `bqworth` there is the real program, with `measure` sent to the stand-in.
class Desk {
 public:
  Desk() {
    std::filesystem::copy(repository_file("models"), folder_.path("models"));
    for (const auto& [name, model] : {std::pair{"runs.csv", "runs.csv"},
                                      {"storage.csv", "storage.csv"},
                                      {"base/run_results.json", "dbt-before.json"},
                                      {"main/run_results.json", "dbt-before.json"},
                                      {"before/run_results.json", "dbt-before.json"}}) {
      folder_.write(name, content_of(repository_file(fmt::format("models/synthetic-{}", model))));
    }
    // Another run at the same cost.
    const std::string again = std::regex_replace(content_of(folder_.path("base/run_results.json")),
                                                 std::regex("synthetic-before"), "synthetic-again");
    folder_.write("target/run_results.json", again);
    folder_.write("after/run_results.json", again);
    folder_.write("jobs.csv", jobs);
    folder_.write("export.csv", jobs);
    folder_.write(
        "jobs.json",
        R"([{"labels": {"team": "growth", "version": "v1"}, "slot_ms": 9, "billed_bytes": 0},
                      {"labels": {"team": "growth", "version": "v2"}, "slot_ms": 7, "billed_bytes": 0}])");
    folder_.write("etl.toml", "extends = 'enterprise'\nbaseline_slots = 100\n");
    folder_.write("reservations.csv",
                  "reservation_id,period_start,slot_capacity,period_autoscale_slot_seconds\n"
                  "p:US.etl,2026-03-02 08:00:00,100,0\n");
    program("bq", "cat >/dev/null; cat export.csv");
    program("bqworth",
            fmt::format("[ \"$1\" != measure ] || set -- \"$@\" --endpoint {} --backoff '1 ms'\n"
                        "exec '{}' \"$@\"",
                        bigquery_.url(), BQWORTH_PROGRAM));
    bigquery_.queries["posts_questions"].billed = mib * 200;
  }

  void run(const std::string& commands) const {
    const std::string script =
        folder_.write("script", fmt::format("set -eo pipefail\ncd '{}'\nexport PATH=$PWD/bin:$PATH "
                                            "BQWORTH_ACCESS_TOKEN={}\n{}\n",
                                            folder_.path(""), bigquery_.token, commands));
    const int status =
        std::system(fmt::format("bash '{0}' >/dev/null 2>'{0}.err'", script).c_str());
    INFO(commands, content_of(script + ".err"));
    CHECK(status == 0);
  }

 private:
  static constexpr std::string_view jobs =
      "job_id,project_id,reservation_id,label:team,start_time,end_time,total_slot_ms,total_bytes_"
      "billed\n"
      "a,p,p:US.etl,x,2026-03-02 08:00:00,2026-03-02 08:01:00,600000,1073741824\n"
      "b,p,p:US.bi,y,2026-03-03 08:00:00,2026-03-03 08:01:00,600000,1073741824\n"
      "c,q,,y,2026-03-04 08:00:00,2026-03-04 08:01:00,600000,1073741824\n";

  void program(const std::string& name, const std::string& body) const {
    std::filesystem::permissions(folder_.write("bin/" + name, "#!/bin/sh\n" + body + "\n"),
                                 std::filesystem::perms::owner_all);
  }

  Scratch folder_;
  FakeBigQuery bigquery_;
};

// The first group of each match.
Words matches_in(const std::string& text, const std::string& pattern) {
  const std::regex expression(pattern);
  Words found;
  for (std::sregex_iterator at(text.begin(), text.end(), expression), end; at != end; ++at)
    found.push_back((*at)[1]);
  return found;
}

}  // namespace

TEST_CASE("every command in the docs runs") {
  std::size_t count = 0;
  for (const std::string& path : doc_pages()) {
    const std::string page = content_of(path);
    // Shell blocks, commands in running text that have no PLACEHOLDER, and a CI job's line.
    for (const char* pattern : {"```sh\n(bqworth [^`]*)```", "`(bqworth [a-z]+ [^`A-Z]+)`",
                                "\n    - (bqworth .*\n        .*)"}) {
      for (const std::string& commands : matches_in(page, pattern)) {
        Desk().run(std::regex_replace(commands, std::regex("\n {8}"), " "));
        ++count;
      }
    }
  }
  CHECK(count >= 10);
}

TEST_CASE("every example in --help runs") {
  const std::string help = run_program({"--help"}).out;
  const Words commands = matches_in(help.substr(0, help.find("Example:")), "\n  ([a-z]+) ");
  CHECK(commands.size() >= 10);
  for (const std::string& command : commands) {
    const Words examples =
        matches_in(run_program({command, "--help"}).out, "Example:\n((  bqworth .*\n)+)");
    REQUIRE(examples.size() == 1);
    Desk().run(examples.front());
  }
}

}  // namespace bqworth::test
