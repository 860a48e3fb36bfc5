// Retries, time-outs, and where the access token may go.
#include <filesystem>

#include "bigquery/pace.hpp"
#include "bigquery/rest/command_output.hpp"
#include "bigquery/rest/endpoint.hpp"
#include "unit/measure/bench.hpp"

namespace bqworth::test {
namespace {

using Delivery = WireReply::Delivery;

// Gives `reply` to the first `times` such calls, after serving them if they are to `land`.
void disturb(Bench& bench, const std::string& method, const std::string& job, int times,
             const WireReply& reply, bool land = false) {
  bench.bigquery.hook = [=](const ApiCall& call, const std::string& name,
                            const FakeBigQuery::Serve& serve) mutable {
    if (call.method != method || name != job || times-- <= 0) return serve();
    if (land) serve();
    return reply;
  };
}

std::string stand_in_gcloud(const Bench& bench, const std::string& script) {
  std::string path = bench.folder.write("bin/gcloud", "#!/bin/sh\n" + script);
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  return path;
}

}  // namespace

TEST_CASE(
    "a request is repeated after 429, 5xx, a rate limit, a lost reply or one that is no JSON") {
  for (const WireReply& reply :
       {FakeBigQuery::refusal(429, "rateLimitExceeded"),
        FakeBigQuery::refusal(500, "internalError"), FakeBigQuery::refusal(503, "backendError"),
        FakeBigQuery::refusal(403, "rateLimitExceeded"), WireReply{502, "<html>", "", {}},
        WireReply{200, "{\"cut", "", {}}, WireReply{0, "", "", Delivery::dropped}}) {
    for (const char* method : {"insert", "get"}) {
      INFO(std::string(method), " ", reply.status);
      Bench bench;
      disturb(bench, method, "b1", 2, reply);
      const Measured measured = bench.with_budget("100", {"--repetitions", "1"});
      CHECK(measured.code == 0);
      CHECK(bench.bigquery.order() == "a1 b1");
      CHECK(bench.bigquery.calls[method] == 3 + 2);
      CHECK_CONTAINS(measured.progress, "Asking again in 0.002 s");
    }
  }
}

TEST_CASE("waits double up to 32 seconds") {
  const bigquery::Pace pace;
  int failures = 0;
  for (const double seconds : {1, 2, 4, 8, 16, 32, 32})
    CHECK(pace.backoff(failures++).count() == seconds * 1000);
}

TEST_CASE("an insert that landed though its reply did not is polled, not run again") {
  Bench bench;
  Words options;
  SUBCASE("503") {
    disturb(bench, "insert", "b1", 1, FakeBigQuery::refusal(503, "backendError"), true);
  }
  SUBCASE("dropped") { disturb(bench, "insert", "b1", 1, {0, "", "", Delivery::dropped}, true); }
  SUBCASE("timed out") {
    disturb(bench, "insert", "b1", 1, {0, "", "", Delivery::never}, true);
    options = {"--request-timeout", "300 ms"};
  }
  CHECK(bench.with_budget("100", options).code == 0);
  CHECK(bench.bigquery.calls["insert"] > 5);
  CHECK(bench.bigquery.order() == "a1 b1 b2 a2");
  CHECK(bench.runs_of("b") == 2);
}

TEST_CASE("a job that is not visible at once is waited for") {
  Bench bench;
  disturb(bench, "get", "b1", 2, FakeBigQuery::refusal(404, "notFound"));
  CHECK(bench.with_budget("100").code == 0);
  CHECK(bench.bigquery.order() == "a1 b1 b2 a2");
}

TEST_CASE("a job that BigQuery broke runs again under a new id") {
  for (const char* reason : {"jobBackendError", "jobInternalError", "jobRateLimitExceeded",
                             "backendError", "internalError", "rateLimitExceeded"}) {
    Bench bench;
    bench.bigquery.queries["shop.b"].errors = {reason};
    CHECK(bench.with_budget("100", {"--repetitions", "1"}).code == 0);
    CHECK(bench.bigquery.order() == "a1 b1 b1");
    CHECK(bench.runs_of("b") == 1);
  }
}

TEST_CASE("an insert that is refused as a broken job gets a new id too") {
  Bench bench;
  disturb(bench, "insert", "b1", 1, FakeBigQuery::refusal(400, "jobBackendError"));
  CHECK(bench.with_budget("100").code == 0);
  CHECK(bench.records().at(2)["job_id"].text() != bench.bigquery.job("b1").id);
}

TEST_CASE("a job that keeps breaking is tried four times") {
  Bench bench;
  bench.bigquery.queries["shop.a"].errors.assign(9, "jobBackendError");
  CHECK(bench.with_budget("100").report["status"].text() == "failed");
  CHECK(bench.bigquery.order() == "a1 a1 a1 a1");
}

TEST_CASE("other refusals are not repeated") {
  for (const char* reason : {"accessDenied", "quotaExceeded"}) {
    Bench bench;
    disturb(bench, "insert", "a1", 9, FakeBigQuery::refusal(403, reason));
    CHECK_CONTAINS(bench.with_budget("100").report["items.0.error"].text(), reason);
    CHECK(bench.bigquery.calls["insert"] == 2);
  }
}

TEST_CASE("when the retries run out it stops, and a resume finds the job") {
  Bench bench;
  disturb(bench, "get", "b1", 16, FakeBigQuery::refusal(503, "backendError"));
  const Measured stopped = bench.with_budget("100");
  CHECK(stopped.code == 3);
  CHECK(stopped.report["status"].text() == "service");
  CHECK_FALSE(stopped.report.note("job-may-be-running").empty());
  CHECK(bench.with_budget("100").code == 0);
  CHECK(bench.bigquery.order() == "a1 b1 b2 a2");
}

TEST_CASE("a job that outlasts its time limit is cancelled") {
  Bench bench;
  bench.write_suite("timeout = '1 s'");
  bench.bigquery.queries["shop.a"].polls = 1'000'000;
  const Json report = bench.with_budget("100").report;
  CHECK(bench.bigquery.job("a1").cancelled);
  CHECK(report["spent"].number() == near(eighth_tib_cost));
  CHECK(report["status"].text() == "failed");
}

TEST_CASE("a token from gcloud is fetched once, and again when it expires") {
  Bench bench;
  const Variable unset("BQWORTH_ACCESS_TOKEN", "");
  const std::string gcloud = stand_in_gcloud(bench, R"(
    if [ -e "$0.log" ]; then echo second-token; else echo made-up-token; fi
    echo "$#: $*" >> "$0.log")");
  bench.bigquery.hook = [&](const ApiCall&, const std::string& job,
                            const FakeBigQuery::Serve& serve) {
    if (job == "b1") bench.bigquery.token = "second-token";
    return serve();
  };
  CHECK(bench.with_budget("100").code == 0);
  CHECK(bench.bigquery.order() == "a1 b1 b2 a2");
  CHECK(bench.bigquery.tokens_seen == Words{"Bearer made-up-token", "Bearer second-token"});
  CHECK(content_of(gcloud + ".log") == "2: auth print-access-token\n2: auth print-access-token\n");
}

TEST_CASE("a token that is missing, malformed or refused is an error that does not show it") {
  const Bench bench;
  const auto with_token = [&](const char* token) {
    const Variable variable("BQWORTH_ACCESS_TOKEN", token);
    std::string message = refusal(bench.command({}));
    CHECK_FALSE(contains(message, "secret"));
    return message;
  };
  CHECK_CONTAINS(with_token(""), "gave no token");
  stand_in_gcloud(bench, "echo secret; echo secret >&2; exit 1");
  CHECK_CONTAINS(with_token(""), "gave no token");
  CHECK_CONTAINS(with_token("secret\r\nX-More: 1"), "does not hold a token");
  CHECK(bench.bigquery.tokens_seen.empty());
  stand_in_gcloud(bench, "echo secret-2");
  CHECK_CONTAINS(with_token("secret-1"), "refused the access token");
  CHECK(bench.bigquery.tokens_seen == Words{"Bearer secret-1"});
  CHECK_CONTAINS(with_token(""), "refused the access token");
}

TEST_CASE("a program that hangs is given up") {
  const Bench bench;
  const std::string program = stand_in_gcloud(bench, "while :; do :; done");
  CHECK_FALSE(bigquery::output_of_command({program}, std::chrono::milliseconds(20)));
}

TEST_CASE("a program gets no input, may flood its standard error, and may not flood its output") {
  const Bench bench;
  const auto output_of = [&](const std::string& script) {
    return bigquery::output_of_command({stand_in_gcloud(bench, script)}, std::chrono::seconds(60));
  };
  CHECK(output_of("read line; printf %100000s x >&2; echo done") == "done\n");
  CHECK_FALSE(output_of("printf %100000s x"));
  CHECK_FALSE(output_of("echo half; kill -9 $$"));
}

TEST_CASE("neither the token nor an e-mail address reaches a file or a message") {
  Bench bench;
  bench.write_suite("", "[[comparison]]\nname = 'd'\n" +
                            variant_toml("y", "SELECT x FROM shop.y WHERE m = \"me@example.com\""));
  bench.bigquery.queries["shop.y"].errors = {"invalidQuery"};
  disturb(
      bench, "insert", "b1", 1,
      FakeBigQuery::refusal(403, "accessDenied", "made-up-token of a.b+c@example.com, for @day"));
  const Printed printed = run_program(bench.command({"--budget", "100"}));
  for (const std::string& text : {printed.out, printed.err, content_of(bench.results)}) {
    CHECK_CONTAINS(unwrapped(text), "[token] of [address], for @day");
    CHECK_FALSE(contains(text, "example.com"));
    CHECK_FALSE(contains(text, "made-up-token"));
  }
}

TEST_CASE("the token follows no redirect, and goes to no proxy on its way to loopback") {
  Bench bench;
  const FakeBigQuery other;
  const Variable proxy("http_proxy", other.url());
  const Variable no_exception("no_proxy", "");
  const Variable no_other_exception("NO_PROXY", "");
  CHECK(bench.measure({}).code == 0);
  disturb(bench, "insert", "dry", 1, {307, "", other.url() + "/bigquery/v2/projects/p/jobs", {}});
  CHECK_CONTAINS(refusal(bench.command({})), "redirect");
  CHECK(other.tokens_seen.empty());
}

TEST_CASE("an endpoint is HTTPS or loopback, and nothing but a host and a port") {
  for (const char* url : {"https://bq.example", "HTTPS://bq.example:8443/", "http://127.0.0.1:9050",
                          "http://[::1]:9050", "http://[::1]"})
    CHECK_NOTHROW(bigquery::Endpoint(url, {}));
  for (const char* url :
       {"", "bq.example", "http://bq.example", "http://127.0.0.1.bq.example", "http://localhost",
        "http://127.0.0.1@bq.example", "http://127.0.0.1:80@bq.example",
        "http://bq.example#127.0.0.1", "https://user:word@bq.example", "https://bq.example/path",
        "ftp://127.0.0.1", "https://"})
    CHECK_THROWS_AS(bigquery::Endpoint(url, {}), InputError);
}

TEST_CASE("the API table notices a wrong name, type, label or path") {
  CHECK(api_faults(R"({"configuration": {"jobTimeoutMs": "5"}})", "Job").empty());
  for (const char* job : {R"({"configuration": {"jobTimeoutMs": 5}})",
                          R"({"configuration": {"maximumBytesBilled": "5"}})",
                          R"({"configuration": {"labels": {"variant": "A b"}}})"})
    CHECK(api_faults(job, "Job").size() == 1);
  CHECK(
      api_call_of({"GET", "/bigquery/v2/projects/p/jobs/j/cancel", {}, "", "", ""}).faults.size() ==
      1);
}

}  // namespace bqworth::test
