// Options relative to one another, measured volumes, fits and scale. All runs here are synthetic.
#include <fmt/core.h>

#include "support/memory_folder.hpp"
#include "support/models.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

std::string with_query(const std::string& query) {
  return replaced(migration(), "{ slot_ms = 1000, billed = \"0.8 TiB\" }", query);
}

// Each day for 20 days: three jobs of 1 TiB on orders, one of 2 TiB on users and one cache hit.
std::string history() {
  std::string csv = "start_time,table,slot_ms,billed_bytes,cache_hit\n";
  for (int job = 0; job < 100; ++job) {
    const int kind = job % 5;
    csv += fmt::format("{},p.shop.{},3600000,{},{}\n", 1772409600000 + job * 17'280'000LL,
                       kind == 3 ? "users" : "orders",
                       kind == 4   ? 0
                       : kind == 3 ? 2 * tib
                                   : tib,
                       kind == 4);
  }
  return csv;
}

}  // namespace

TEST_CASE("a query that is like another takes its figures times the ratios") {
  CHECK(proposal(with_query("{ like = 'old', billed_ratio = 0.8 }"))["payback_months.value"]
            .number() == near(4));
  CHECK(proposal(with_query("{ like = 'old', pruned = '20%' }"))["payback_months.value"].number() ==
        near(4));
  CHECK(proposal(with_query("{ like = 'old', cache_hits = '20%' }"))["payback_months.value"]
            .number() == near(4));
  CHECK(proposal(with_query(
            "{ like = 'old', slot_ratio = 5, billed = '0.8 TiB' }"))["payback_months.value"]
            .number() == near(4));
  CHECK(proposal(with_query("{ like = 'old', billed_ratio = 0.8 }"), "enterprise")["missing.0"]
            .text() == "option.new.query.slot_ratio");
  CHECK(
      proposal(with_query("{ like = 'old', billed = '1 GiB' }"), "enterprise")["monthly_cost.value"]
          .is_null());
  CHECK_CONTAINS(refusal({"decide", "-"}, with_query("{ like = 'new' }")),
                 "is not the name of an earlier option");
}

TEST_CASE("the two sides of a like share their draws") {
  const Json option = proposal(
      replaced(with_query("{ like = 'old', billed_ratio = 0.99 }"), "1 TiB", "0.1 to 10 TiB"));
  CHECK(option["break_even.probability_never"].number() == 0);
}

TEST_CASE("one share can be the rest of the others") {
  const Json option = proposal(with_query(
      "[{ like = 'old', share = 'uniform(60%, 100%)' }, { billed = 0, share = 'rest' }, ]"));
  CHECK(option["monthly_cost.value"].number() == near(2000));
  CHECK(proposal(
            with_query("[{ like = 'old', share = '10 to 90%' }, { like = 'old', share = 'rest' }]"))
            ["monthly_cost.low"]
                .number() == near(2500));
}

TEST_CASE("a history gives the volume and the mix, and one benchmark the ratios") {
  const MemoryFolder files;
  files.write("history.csv", history());
  files.write("bench.csv",
              "variant,start_time,slot_ms,billed_bytes\nstring,2025-01-01 "
              "00:00:00,40,100\nint,2025-01-01 00:01:00,30,90\n");
  const std::string model = files.write("m.toml", R"(measurements = ["history.csv", "bench.csv"]
workload = { queries = "measured" }
[[option]]
name = "today"
query = [{ where = "table=shop.orders" }, { where = "table=shop.users" }]
[[option]]
name = "migrated"
query = { like = "today", before = "string", after = "int" })");
  const double days = 730 / 24.0;
  const Json result = ask({"decide", model, "--set", "overhead=1"});
  CHECK(result["queries_per_month"].number() == near(4 * days, 1e-5));
  CHECK(result["scenarios.0.options.0.monthly_cost.value"].number() == near(5 * days * 6.25, 1e-5));
  CHECK(result["scenarios.0.options.1.monthly_cost.value"].number() ==
        near(5 * days * 6.25 * 0.9, 1e-5));
  CHECK(result["scenarios.1.options.1.monthly_cost.value"].number() ==
        near(4 * days * 0.06 * 0.75, 1e-5));
  CHECK(ask({"decide", model, "--set", "workload.history=40 days"})["queries_per_month"].number() ==
        near(2 * days));
  CHECK(ask({"decide", model, "--set",
             "workload.queries=8 / month"})["scenarios.0.options.0.monthly_cost.value"]
            .number() == near(10 * 6.25));
}

TEST_CASE("a measured volume counts nights, and refuses what would distort it") {
  const MemoryFolder files;
  std::string mornings = "start_time,team,billed_bytes\n";
  for (int job = 0; job < 7 * 12; ++job)
    mornings += fmt::format("2026-03-0{} 08:{:02}:00,x,5\n", 1 + job / 12, job % 12 * 5);
  const auto words = [&](const std::string& jobs, const std::string& change) {
    files.write("h.csv", jobs);
    return Words{"decide", files.write("m.toml", R"(measurements = "h.csv"
workload = { queries = "measured" }
option = [{ name = "a", query = { where = "team=x" } }, { name = "b", query = { like = "a" } }])"),
                 "--set", change};
  };
  CHECK(ask(words(mornings, "title=t"))["queries_per_month"].number() == near(365, 0.02));
  CHECK_CONTAINS(refusal(words(mornings + "2025-03-01 08:00:00,y,5\n", "title=t")),
                 "no job ran for 364 days");
  CHECK_CONTAINS(refusal(words(mornings, "workload.history=1 day")),
                 "longer than the history given");
  CHECK_CONTAINS(refusal(words(mornings, "option.a.query.cache_hits=5%")), "would count twice");
  CHECK_CONTAINS(
      refusal(
          words(mornings, "option.a.query=[{ where = 'team=x' }, { where = 'billed_bytes=5' }]")),
      "picks 84 jobs that an earlier query has");
}

TEST_CASE("a ratio does not take a query below the 10 MiB minimum") {
  const Json option =
      proposal(replaced(with_query("{ like = 'old', billed_ratio = 0.1 }"), "1 TiB", "20 MiB"));
  CHECK(option["lines.0.quantity"].number() == near(400 * 10 * mib / tib));
}

TEST_CASE("a volume is not measured from jobs without times") {
  const MemoryFolder files;
  files.write("runs.csv", "variant,billed_bytes\na,5\na,6\n");
  CHECK_CONTAINS(refusal({"decide", files.write("m.toml", R"(measurements = "runs.csv"
workload = { queries = "measured" }
option = [{ name = "a", query = { variant = "a" } }, { name = "b", query = { like = "a" } }])")}),
                 "m.toml:2: the volume cannot be measured, as start and end times are missing");
}

TEST_CASE("fixed and per-reference costs are fitted from two counts, and not from one") {
  // The means are the medians that alvindotai/bq-optimizations-bench published.
  const MemoryFolder files;
  const std::string runs =
      "variant,refs,slot_ms\ncte,1,27029\ncte,1,29029\ncte,3,38909\ncte,3,42909\n";
  const std::string model = files.write("m.toml", R"(measurements = "runs.csv"
workload = { queries = "3000 / month" }
[[option]]
name = "cte"
query = { variant = "cte", fit = "refs" }
refresh = { variant = "cte", fit = "refs", every = "3 queries" }
[[option]]
name = "temp table"
query = { slot_ms = 89 }
refresh = { slot_ms = 51918, every = "3 queries" })");
  files.write("runs.csv", runs);
  const Json even = ask({"decide", model})["scenarios.1.options.1.break_even.queries_per_refresh"];
  CHECK(even["value"].number() == near((51918.0 - 21589) / (6440 - 89)));
  CHECK(even["low"].number() < 4);
  CHECK_CONTAINS(refusal({"decide", model, "--set", "option.cte.refresh=[]"}),
                 "only one part of a fitted line");
  files.write("runs.csv", replaced(replaced(runs, "cte,1", "cte,3"), "cte,1", "cte,3"));
  CHECK_CONTAINS(refusal({"decide", model}),
                 "m.toml:5: every run has refs = 3, and one value is not enough");
}

TEST_CASE("a sample is scaled by a factor, or along a fitted line whose band widens") {
  CHECK(proposal(with_query("{ billed = '8 GiB', scale = 128 }"))["monthly_cost.value"].number() ==
        near(2500));
  const MemoryFolder files;
  files.write("runs.csv", "gib,slot_ms\n1,190\n1,210\n2,290\n2,310\n4,490\n4,510\n");
  const auto cost = [&](int size) {
    const std::string model = fmt::format(R"(measurements = "runs.csv"
workload = {{ queries = "6e7 / month" }}
option = [{{ name = "a" }}, {{ name = "b", query = {{ fit = "gib", at = {} }} }}])",
                                          size);
    return ask({"decide", files.write("m.toml", model), "--set",
                "overhead=1"})["scenarios.1.options.1.monthly_cost"];
  };
  CHECK(cost(1000)["value"].number() == near(100'100));
  CHECK(cost(1000)["high"].number() / 100'100 - 1 > 2 * (cost(3)["high"].number() / 400 - 1));
}

TEST_CASE("init --from makes a model of the variants that it finds") {
  const MemoryFolder files;
  const std::string runs = files.write(
      "runs.csv", "variant,billed_bytes\nrebuild,9000\n\"a \"\"b\"\"\",1000\nwide,700\n");
  const Printed model = run_program({"init", "denormalise", "--from", runs});
  const Json options = ask({"decide", files.write("m.toml", model.out)})["scenarios.0.options"];
  CHECK(options["0.name"].text() == "a \"b\"");
  CHECK(options["1.break_even.queries_per_refresh.value"].number() == near(30));
}

TEST_CASE("a benchmark in a file of its own is no part of the measured volume") {
  const MemoryFolder files;
  std::string history = "table,start_time,billed_gib\n";
  for (int day = 1; day <= 9; ++day)
    history += "t,2026-02-0" + std::to_string(day) + " 01:00:00,100\n";
  files.write("history.csv", history);
  files.write("bench.csv",
              "variant,table,start_time,billed_gib\nold,t,2026-02-12 "
              "01:00:00,10\nnew,u,2026-02-12 01:00:00,5\n");
  const Json json = ask({"decide", "--scenario", "on-demand", files.write("m.toml", R"(
measurements = ["history.csv", "bench.csv"]
workload.queries = "measured"
column = { rows = 1073741824, type = "STRING", length = 32, hex = true, table = "1 TiB" }
[[option]]
name = "today"
query = { where = "table=t" }
[[option]]
name = "bytes"
query = { before = "old", after = "new" }
column = { type = "BYTES" }
)")});
  CHECK(json["queries_per_month"].number() == near(730.0 / 24, 1e-5));
  CHECK_CONTAINS(json.note("beyond-column"),
                 "save 50 GiB a query, and the column's types explain only 16 GiB");
}

}  // namespace bqworth::test
