// All runs here are synthetic.
#include <fmt/core.h>

#include <cmath>

#include "support/memory_folder.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

std::string runs_of(const char* variant, double billed, std::initializer_list<double> slot_ms) {
  std::string rows;
  for (const double run : slot_ms)
    rows += fmt::format("{},{},{},{}\n", variant, run, billed, run / 10);
  return rows;
}

std::string simple_file(const std::string& rows) {
  return "variant,slot_ms,billed_bytes,elapsed_ms\n" + rows;
}

Json second_variant(const std::string& csv, Words more = {}) {
  more.insert(more.begin(), {"compare", "-"});
  return ask(more, csv)["comparisons.0.variants.1"];
}

std::string compare_text(const std::string& csv) {
  return unwrapped(run_program({"compare", "-"}, csv).out);
}

}  // namespace

TEST_CASE("each meter has its mean, median and p95, and cost uses the mean") {
  const Json variant =
      second_variant(simple_file(runs_of("a", tib, {1, 2}) +
                                 runs_of("b", tib / 2, {1000, 2000, 3000, 4000, 26000})),
                     {"--set", "overhead=2", "--volume", "10 / day"});
  CHECK(variant["slot_ms.value"].number() == 7200);
  CHECK(variant["slot_ms.median"].number() == 3000);
  CHECK(variant["elapsed_ms.p95"].number() == near(400 + 0.8 * 2200));
  CHECK(variant["cost_per_run.enterprise.value"].number() == near(7200 / 3.6e6 * 0.06 * 2));
  CHECK(variant["saving_per_month.on-demand.low"].number() == near(3.125 * 10 * 730 / 24));
}

TEST_CASE("a mean's band is mean * exp(t * se / mean)") {
  const Json band = second_variant(
      simple_file(runs_of("a", 1, {1}) + runs_of("b", 1, {70, 90, 100, 100, 110, 130})))["slot_ms"];
  const double spread = 2.571 * 20 / std::sqrt(6) / 100;
  CHECK(band["low"].number() == near(100 * std::exp(-spread), 0.005));
  CHECK(band["high"].number() == near(100 * std::exp(spread), 0.005));
}

TEST_CASE("identical bytes save exactly nothing on demand, whatever the slots do") {
  const std::string csv = simple_file(runs_of("all", gib, {900, 1000, 1100, 950, 1050, 1000}) +
                                      runs_of("limit", gib, {90, 100, 110, 95, 105, 100}));
  const Json limit = second_variant(csv);
  CHECK(limit["verdict.on-demand"].text() == "same");
  CHECK(limit["verdict.enterprise"].text() == "cheaper");
  CHECK(limit["ratio.billed_bytes.high"].number() == 1);
  CHECK(limit["ratio.slot_ms.value"].number() == near(0.1));
  CHECK_CONTAINS(compare_text(csv), "on demand the saving is exactly zero");
  CHECK(second_variant(csv, {"--base", "limit"})["verdict.enterprise"].text() == "costlier");
}

TEST_CASE("an unclear verdict says how large a difference could be hiding") {
  const std::string csv = simple_file(runs_of("a", gib, {70, 90, 100, 100, 110, 130}) +
                                      runs_of("b", gib, {75, 85, 100, 100, 105, 125}));
  CHECK(second_variant(csv)["verdict.enterprise"].text() == "unclear");
  CHECK_CONTAINS(compare_text(csv), "% more could be hiding in the noise");
}

TEST_CASE("one run settles bytes and never slot time") {
  const Json variant =
      second_variant(simple_file(runs_of("a", 2 * gib, {9000}) + runs_of("b", gib, {9})));
  CHECK(variant["verdict.on-demand"].text() == "cheaper");
  CHECK(variant["verdict.enterprise"].text() == "unclear");
  CHECK(variant["slot_ms.low"].is_null());
  CHECK(variant["ratio.slot_ms.value"].number() == near(0.001));
}

TEST_CASE("two wild runs give a wide band that stays finite") {
  const Json ratio =
      second_variant(simple_file(runs_of("a", 1, {1, 1e9}) + runs_of("b", 1, {2, 1e9})),
                     {"--confidence", "99.9%"})["ratio.slot_ms"];
  CHECK(ratio["low"].number() > 0);
  CHECK(ratio["high"].number() > 1e3);
}

TEST_CASE("a ratio to zero is null, and the verdict uses the difference") {
  const Json variant =
      second_variant(simple_file(runs_of("a", 0, {5, 6}) + runs_of("b", gib, {5, 6})));
  CHECK(variant["ratio.billed_bytes.value"].is_null());
  CHECK(variant["verdict.on-demand"].text() == "costlier");
}

TEST_CASE("a meter that the file lacks is unknown, not the same") {
  const Json variant = second_variant("variant,slot_ms\na,5\na,6\nb,7\nb,8\n");
  CHECK(variant["cost_per_run.on-demand.value"].is_null());
  CHECK(variant["verdict.on-demand"].text() == "unclear");
}

TEST_CASE("a busy pass does not count against the variant that ran more in it") {
  // In both passes b takes 10% less than a, but it ran mostly in the busy one.
  std::string csv = "variant,pass,slot_ms\n";
  for (const double noise : {0.99, 1.0, 1.01}) {
    const std::string both = fmt::format("a,quiet,{}\nb,busy,{}\n", 100 * noise, 270 * noise);
    csv.append(both).append(both).append(
        fmt::format("b,quiet,{}\na,busy,{}\n", 90 * noise, 300 * noise));
  }
  const Json variant = second_variant(csv);
  CHECK(variant["slot_ms.value"].number() == near(180));
  CHECK(variant["ratio.slot_ms.value"].number() == near(0.9));
  CHECK(variant["verdict.enterprise"].text() == "cheaper");
  CHECK(second_variant(replaced(csv, "pass", "other"))["ratio.slot_ms.value"].number() ==
        near(210 / (500.0 / 3)));
}

TEST_CASE("variants that share no pass are pooled") {
  const Json variant =
      second_variant("variant,run_id,slot_ms\na,1,10\na,2,20\nb,3,30\nb,4,40\nb,4,80\n");
  CHECK(variant["shared_passes"].number() == 0);
  CHECK(variant["slot_ms.value"].number() == 50);
}

TEST_CASE("cache hits and failed jobs are left out and counted") {
  const std::string jobs = R"([
{"job_id":"1","total_slot_ms":"100","total_bytes_billed":"1048576","labels":[{"key":"v","value":"a"}]},
{"job_id":"2","total_slot_ms":null,"total_bytes_billed":"0","cache_hit":true,"labels":[{"key":"v","value":"a"}]},
{"job_id":"3","total_slot_ms":"7","error_result":{"reason":"invalidQuery"},"labels":[{"key":"v","value":"b"}]},
{"job_id":"4","total_slot_ms":"50","total_bytes_billed":"1048576","labels":[{"key":"v","value":"b"}]},
{"job_id":"5","total_slot_ms":"50","total_bytes_billed":"1048576","labels":[]}])";
  const Json result = ask({"compare", "-", "--by", "label:v"}, jobs);
  CHECK(result["input.rows"].number() == 5);
  CHECK(result["input.jobs"].number() == 2);
  CHECK(result["comparisons.0.variants.1.slot_ms.value"].number() == 50);
  CHECK(result.note("left-out") ==
        "Rows left out: 1 served from the cache, 1 failed and 1 with no value for label:v.");
}

TEST_CASE("without a variant column each file is a variant, and --within splits comparisons") {
  const MemoryFolder files;
  const Json result =
      ask({"compare", files.write("before.csv", "report,slot_ms\nx,10\ny,100\n"),
           files.write("after.csv", "report,slot_ms\ny,50\nx,30\n"), "--within", "report"});
  CHECK(result["comparisons"].named("x")["variants.1.ratio.slot_ms.value"].number() == near(3));
  CHECK(result["comparisons"].named("y")["variants.1.ratio.slot_ms.value"].number() == near(0.5));
}

TEST_CASE("each run is priced in its own location") {
  const std::string csv = fmt::format(
      "variant,location,billed_bytes\na,US,{0}\nb,US,{0}\nb,southamerica-east1,{0}\n", tib);
  const Json variant = second_variant(csv);
  CHECK(variant["cost_per_run.on-demand.value"].number() == near((6.25 + 11.25) / 2));
  CHECK(variant["verdict.on-demand"].text() == "costlier");
  CHECK(second_variant(csv, {"--region", "EU"})["verdict.on-demand"].text() == "same");
}

TEST_CASE("a spike, a wrong base and a file of cache hits are each named") {
  const std::string csv = simple_file(runs_of("steady", 1, {95, 98, 100, 104, 110, 99}) +
                                      runs_of("spiky", 1, {95, 98, 100, 104, 110, 900}));
  CHECK_CONTAINS(ask({"compare", "-"}, csv).note("spikes"), "spikes in spiky:");
  CHECK_CONTAINS(refusal({"compare", "-", "--base", "stedy"}, csv), "Did you mean \"steady\"?");
  CHECK_CONTAINS(refusal({"compare", "-"}, "variant,slot_ms,cache_hit\na,0,true\n"),
                 "a (1 cache hit)");
}

TEST_CASE("cache hits that a file does not mark are no runs, however it writes their zeros") {
  for (const char* hit : {",0", "0,0", "0,"}) {
    const std::string runs =
        std::string("variant,slot_ms,billed_gib,cache_tier\na,90,100,gold\nb,90,1,gold\nb,") + hit +
        ",gold\n";
    const Json variant = ask({"compare", "-"}, runs)["comparisons.0.variants.1"];
    CHECK(variant["runs"].number() == 1);
    CHECK(variant["ratio.billed_bytes.value"].number() == near(0.01));
  }
}

TEST_CASE("a variant whose runs may all be cache hits gets no verdict") {
  const auto verdict = [](const std::string& runs) {
    return ask({"compare", "-"}, runs)["comparisons.0.variants.1.verdict.on-demand"].text();
  };
  CHECK(verdict("variant,slot_ms,billed_gib\na,90,1\nb,,0\nb,,0\n") == "unclear");
  CHECK(verdict("variant,slot_ms,billed_gib\na,90,1\nb,12,0\n") == "cheaper");
  CHECK(verdict("variant,slot_ms,billed_gib,cache_hit\na,90,1,false\nb,0,0,false\n") == "cheaper");
}

TEST_CASE("grouping by query shows its hash, and only sql shows its text") {
  const MemoryFolder files;
  const std::string runs =
      files.write("runs.csv", "query,query_hash,billed_gib\nSELECT 'secret',h1,2\nSELECT 2,h2,1\n");
  for (const char* option : {"--by", "--within"}) {
    const Printed printed = run_program({"compare", runs, option, "Query"});
    CHECK_CONTAINS(printed.out, "h1");
    CHECK_FALSE(contains(printed.out, "secret"));
  }
  CHECK_CONTAINS(run_program({"compare", runs, "--by", "sql"}).out, "secret");
  const std::string model = files.write("m.toml", R"(measurements = "runs.csv"
by = "query"
option = [{ name = "a", query = { variant = "h1" } }, { name = "b", query = { variant = "h3" } }])");
  const std::string message = refusal({"decide", model});
  CHECK_CONTAINS(message, "query_hash");
  CHECK_FALSE(contains(message, "secret"));
}

}  // namespace bqworth::test
