// No job is lost or paid for twice, however a run ends.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <future>
#include <utility>

#include "unit/measure/bench.hpp"

namespace bqworth::test {
namespace {

using Serve = FakeBigQuery::Serve;

// Runs the real program, and kills it once BigQuery has served that call but before it answers.
void run_until_killed(Bench& bench, const std::string& method, const std::string& job) {
  Words words = bench.command({"--budget", "100"});
  words.insert(words.begin(), BQWORTH_PROGRAM);
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  std::string token = "BQWORTH_ACCESS_TOKEN=" + bench.bigquery.token;
  std::array<char*, 2> environment{token.data(), nullptr};

  std::promise<pid_t> started;
  bench.bigquery.hook = [method, job, child = started.get_future().share(), armed = true](
                            const ApiCall& call, const std::string& name,
                            const Serve& serve) mutable {
    WireReply reply = serve();
    if (call.method == method && name == job && std::exchange(armed, false))
      kill(child.get(), SIGKILL);
    return reply;
  };
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error =
      posix_spawn(&child, arguments[0], &quiet, nullptr, arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&quiet);
  REQUIRE(error == 0);
  started.set_value(child);
  int status = 0;
  waitpid(child, &status, 0);
  REQUIRE(WIFSIGNALED(status));
}

void check_all_recorded_once(const Bench& bench) {
  const std::vector<Json> records = bench.records();
  REQUIRE(records.size() == bench.bigquery.jobs.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    const char* id = records[i]["purpose"].text() == "run" ? "job_id" : "support_job.job_id";
    CHECK(records[i][id].text() == bench.bigquery.jobs[i].id);
  }
  CHECK(bench.runs_of("a") == 2);
  CHECK(bench.runs_of("b") == 2);
}

// As a shell leaves it for a program in the foreground.
struct DefaultAction {
  int signal = SIGINT;
  void (*before)(int) = std::signal(signal, SIG_DFL);
  ~DefaultAction() { static_cast<void>(std::signal(signal, before)); }
};

}  // namespace

TEST_CASE("after a kill at any job, a resume loses none and repeats none") {
  for (const auto& [method, job] : {std::pair{"insert", "setup"},
                                    {"insert", "a1"},
                                    {"get", "b1"},
                                    {"get", "a2"},
                                    {"insert", "teardown"}}) {
    const std::string killed_at = job;
    INFO(killed_at);
    Bench bench;
    bench.add_fixture();
    bench.bigquery.queries["shop.b"].polls = 3;
    run_until_killed(bench, method, job);
    CHECK(bench.records().size() == bench.bigquery.jobs.size() - 1);

    const Measured resumed = bench.with_budget("100");
    CHECK(resumed.code == 0);
    CHECK(resumed.report["jobs.recovered"].number() == 1);
    CHECK(resumed.report["spent"].number() == near(5 * eighth_tib_cost));
    CHECK(bench.bigquery.order() == "setup a1 b1 b2 a2 teardown");
    check_all_recorded_once(bench);
  }
}

TEST_CASE("a job that was in flight is counted even if its SQL has changed since") {
  Bench bench;
  run_until_killed(bench, "insert", "a1");
  bench.folder.write("suite.toml", replaced(content_of(bench.suite), "x FROM", "y FROM"));
  CHECK(bench.with_budget("100").report["spent"].number() == near(5 * eighth_tib_cost));
  CHECK(bench.records().at(1)["purpose"].text() == "stray");
  CHECK(bench.runs_of("a") == 2);
}

TEST_CASE("a results file that was cut anywhere is made whole again without a new run") {
  Bench bench;
  bench.with_budget("100");
  const std::string whole = content_of(bench.results);
  const std::size_t header = whole.find('\n');
  for (const std::size_t length : {whole.size(), whole.size() - 1, whole.size() - 2,
                                   whole.size() / 2, header + 2, header + 1, header}) {
    bench.folder.write("runs.jsonl", whole.substr(0, length));
    const Json report = bench.with_budget("100").report;
    CHECK(content_of(bench.results) == whole);
    CHECK(report.note("torn-line").empty() == (length + 1 >= whole.size() || length <= header + 1));
  }
  CHECK(bench.bigquery.jobs.size() == 5);
  bench.folder.write("runs.jsonl", whole.substr(0, 9));
  CHECK(bench.with_budget("100").code == 0);
}

TEST_CASE("more repetitions add passes to the same file") {
  Bench bench;
  bench.with_budget("100");
  bench.with_budget("100", {"--repetitions", "3"});
  CHECK(bench.bigquery.order() == "a1 b1 b2 a2 a3 b3");
}

TEST_CASE("a results file of other SQL, another project or another program is left as it is") {
  Bench bench;
  bench.add_fixture();
  bench.with_budget("100");
  const std::string suite = content_of(bench.suite);
  const std::string results = content_of(bench.results);
  const auto refused = [&](const std::string& new_suite, const std::string& new_results) {
    bench.folder.write("suite.toml", new_suite);
    bench.folder.write("runs.jsonl", new_results);
    std::string message = refusal(bench.command({"--budget", "100"}));
    CHECK(content_of(bench.results) == new_results);
    return message;
  };
  CHECK_CONTAINS(refused(replaced(suite, "shop.b", "shop.b2"), results + "{\"seq"),
                 "runs.jsonl:5: this job is c / b, pass 1, and its SQL at ");
  CHECK_CONTAINS(refused(replaced(suite, "shop.source", "shop.s"), results),
                 "the set-up has changed");
  CHECK_CONTAINS(refused(replaced(suite, "'b'", "'z'"), results), "no longer has that variant");
  CHECK_CONTAINS(refused(replaced(suite, "'p'", "'q'"), results), "ran in the project \"p\"");
  CHECK_CONTAINS(refused(suite, "variant,slot_ms"), "runs.jsonl:1: this is not a results file");
  CHECK_CONTAINS(refused(suite, "{\"variant\":\"a\"}"), "not a results file");
  CHECK_CONTAINS(refused(suite, replaced(results, ":1,", ":2,")), "a later bqworth");
  CHECK_CONTAINS(refused(suite, replaced(results, "\"sequence\":3", "oops")),
                 "runs.jsonl:4: this line is not a job");
  CHECK(bench.bigquery.jobs.size() == 7);
}

TEST_CASE("a second run on the same results file is refused while the first goes on") {
  Bench bench;
  const FakeBigQuery other;
  Printed second;
  bench.bigquery.hook = [&](const ApiCall& call, const std::string& job, const Serve& serve) {
    if (call.method == "insert" && job == "b1") {
      second = run_program({"measure", bench.suite, "--results", bench.results, "--budget", "100",
                            "--endpoint", other.url()});
    }
    return serve();
  };
  CHECK(bench.with_budget("100").code == 0);
  CHECK_CONTAINS(second.err, "another `measure` is writing this file");
  CHECK(other.calls.empty());
  check_all_recorded_once(bench);
}

TEST_CASE("Ctrl-C cancels the job, records its cost and tears down, and a resume sets up again") {
  const DefaultAction foreground;
  Bench bench;
  bench.add_fixture();
  bench.bigquery.queries["shop.b"].polls = 5;
  bench.bigquery.queries["DROP"].polls = 2;
  bench.bigquery.hook = [armed = true](const ApiCall&, const std::string& job,
                                       const Serve& serve) mutable {
    if (job == "b1" && std::exchange(armed, false)) CHECK(std::raise(SIGINT) == 0);
    return serve();
  };
  const Measured stopped = bench.with_budget("100");
  CHECK(stopped.code == 3);
  CHECK(stopped.report["status"].text() == "interrupted");
  CHECK(stopped.report["spent"].number() == near(3 * eighth_tib_cost));
  CHECK(bench.bigquery.order() == "setup a1 b1 teardown");
  CHECK(bench.bigquery.calls["cancel"] == 1);
  CHECK(bench.records().at(3)["error_reason"].text() == "stopped");

  CHECK(bench.with_budget("100").code == 0);
  CHECK(bench.bigquery.order() == "setup a1 b1 teardown setup b1 b2 a2 teardown");
  check_all_recorded_once(bench);
}

TEST_CASE("any signal to stop, also a repeated one, cancels the job and tears down") {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGXCPU}) {
    const DefaultAction foreground{signal};
    Bench bench;
    bench.add_fixture();
    bench.bigquery.queries["shop.b"].polls = 1000;
    bench.bigquery.hook = [signal, times = signal == SIGQUIT ? 1 : 2](
                              const ApiCall&, const std::string& job, const Serve& serve) mutable {
      if (job == "b1" && times-- > 0) CHECK(std::raise(signal) == 0);
      return serve();
    };
    CHECK(bench.with_budget("100").report["status"].text() == "interrupted");
    CHECK(bench.bigquery.job("b1").cancelled);
    CHECK(bench.bigquery.order() == "setup a1 b1 teardown");
  }
}

TEST_CASE("Ctrl-C does not wait for the retries of a poll before it cancels") {
  const DefaultAction foreground;
  Bench bench;
  bench.bigquery.queries["shop.b"].polls = 1000;
  int failed_polls = 0;
  bench.bigquery.hook = [&](const ApiCall& call, const std::string& job, const Serve& serve) {
    if (call.method != "get" || job != "b1" || bench.bigquery.job("b1").cancelled) return serve();
    ++failed_polls;
    CHECK(std::raise(SIGINT) == 0);
    return FakeBigQuery::refusal(503, "backendError");
  };
  CHECK(bench.with_budget("100").report["status"].text() == "interrupted");
  CHECK(failed_polls == 1);
}

TEST_CASE("Ctrl-C ends the retries of a job that never arrived") {
  const DefaultAction foreground;
  Bench bench;
  bench.bigquery.hook = [](const ApiCall&, const std::string& job, const Serve& serve) {
    if (job != "b1") return serve();
    CHECK(std::raise(SIGINT) == 0);
    return FakeBigQuery::refusal(503, "backendError");
  };
  CHECK(bench.with_budget("100").report["status"].text() == "interrupted");
  CHECK(bench.bigquery.order() == "a1");
  CHECK(bench.records().size() == 2);
}

TEST_CASE("a tear-down that failed is reported, and a rerun does only that") {
  Bench bench;
  bench.add_fixture();
  bench.bigquery.queries["DROP"].errors = {"accessDenied"};
  const Measured measured = bench.with_budget("100");
  CHECK(measured.code == 3);
  CHECK_FALSE(measured.report.note("fixtures-left").empty());
  CHECK(bench.with_budget("100").code == 0);
  CHECK(bench.bigquery.order() == "setup a1 b1 b2 a2 teardown teardown");
}

TEST_CASE("a report that would replace the results is refused before anything runs") {
  Bench bench;
  CHECK_CONTAINS(
      refusal(bench.command({"--budget", "9", "--format", "json", "--output", bench.results})),
      "is the results file");
  CHECK(bench.bigquery.calls.empty());
}

}  // namespace bqworth::test
