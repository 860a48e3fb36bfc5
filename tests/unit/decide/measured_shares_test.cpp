// The part of a measured volume that each option's queries take. All runs here are synthetic.
#include <fmt/core.h>

#include "support/memory_folder.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

// Each day `a` runs three times for 1 TiB, `b` once for 2 TiB, and `c` twice for 4 TiB.
std::string three_queries(int first_day, int days) {
  std::string csv = "start_time,name,billed_tib\n";
  for (int job = first_day * 6; job < (first_day + days) * 6; ++job) {
    const char name = "abacac"[job % 6];
    csv += fmt::format("{},{},{}\n", 1772409600000 + job * 14'400'000LL, name, 1 << (name - 'a'));
  }
  return csv;
}

struct SharedVolume {
  MemoryFolder scratch;
  std::string files = "'history.csv'";

  explicit SharedVolume(int days = 14) { scratch.write("history.csv", three_queries(0, days)); }

  // Today's queries are `a` and `b`. Further options are named 1, 2 and so on.
  Words words(const Words& queries, Words more = {}) const {
    std::string model = fmt::format(
        "measurements = [{}]\nworkload.queries = 'measured'\n[[option]]\nname = 'today'\n"
        "query = [{{ where = 'name=a' }}, {{ where = 'name=b' }}]\n",
        files);
    for (std::size_t i = 0; i < queries.size(); ++i)
      model += fmt::format("[[option]]\nname = '{}'\nquery = {}\n", i + 1, queries[i]);
    more.insert(more.begin(),
                {"decide", scratch.write("m.toml", model), "--scenario", "on-demand"});
    return more;
  }

  // Of the last option.
  double tib_a_day(const Words& queries) const {
    const Json option =
        ask(words(queries))["scenarios.0.options"][static_cast<int>(queries.size())];
    return option["monthly_cost.value"].number() / 6.25 / (730 / 24.0);
  }

  int exit_code(const std::string& query, Words more = {}) const {
    more.insert(more.end(), {"--require", "90%"});
    return run_program(words({query}, more)).code;
  }
};

}  // namespace

TEST_CASE("jobs that any option picks from the history run as often as they ran there") {
  const SharedVolume model;
  const std::string both = "[{ where = 'name=b' }, { where = 'name=a' }]";
  CHECK(model.tib_a_day({both}) == near(5, 1e-4));
  CHECK(model.tib_a_day({"{ billed = 0 }", both}) == near(5, 1e-4));
  CHECK(model.tib_a_day({"{ where = ['name=a', 'name=b'] }"}) == near(5, 1e-4));
  CHECK(model.tib_a_day({"{ where = 'name=b' }"}) == near(2, 1e-4));
  CHECK(model.tib_a_day({"[{ where = 'name=a' }, { where = 'name=c' }]"}) == near(11, 1e-4));
  CHECK(model.tib_a_day({"[{ where = 'name=a', cache_hits = '50%' }, { where = 'name=b' }]"}) ==
        near(3.5, 1e-4));
  CHECK(model.tib_a_day({both, "{ like = '1', billed_ratio = 0.5 }"}) == near(2.5, 1e-4));
  CHECK_CONTAINS(refusal(model.words({"[{ where = 'name=a' }, { where = 'name!=c' }]"})),
                 "would count twice");
}

TEST_CASE("other jobs stand in for every query of a measured volume") {
  SharedVolume model;
  CHECK(model.tib_a_day({"{ where = 'name=c' }"}) == near(4 * 4, 1e-4));
  model.scratch.write("bench.csv", "variant,name,billed_tib\nnew,b,0.5\n");
  model.files += ", 'bench.csv'";
  CHECK(model.tib_a_day({"{ variant = 'new' }"}) == near(4 * 0.5, 1e-4));
  CHECK(model.tib_a_day({"[{ where = 'name=a' }, { variant = 'new', share = 'rest' }]"}) ==
        near(3 + 0.5, 1e-4));
  CHECK(model.exit_code("[{ where = 'name=a', scale = 0.1 }, { variant = 'new' }]") == 3);
}

TEST_CASE("--require does not pass on queries left out, or on a filter that matches nothing") {
  const SharedVolume model;
  CHECK(model.exit_code("{ where = 'name=a' }") == 3);
  CHECK(model.exit_code("[{ where = 'name=a' }, { where = 'name=b', billed = 0 }]") == 0);
  CHECK(model.exit_code("{ where = ['name=a', 'name=b'], scale = 0.5 }") == 0);
  const std::string misspelt = "{ where = ['name=a', 'name=b', 'name=x'], scale = 0.5 }";
  CHECK(model.exit_code(misspelt) == 3);
  CHECK_CONTAINS(ask(model.words({misspelt})).note("unmatched-filter"), "No job has name=x.");
}

TEST_CASE("a hole between two exports is no part of the time that a volume is measured over") {
  SharedVolume model(10);
  model.scratch.write("later.csv", three_queries(28, 10));
  model.files += ", 'later.csv'";
  const Json result = ask(model.words({"{ like = 'today' }"}));
  CHECK(result["queries_per_month"].number() == near(4 * 730 / 24.0, 1e-3));
  CHECK_CONTAINS(result.note("hole-between-files"), "No file covers");
}

TEST_CASE("a pause inside an export does not lengthen the time that a volume is measured over") {
  const SharedVolume model;
  const std::string later = three_queries(17, 13);
  model.scratch.write("history.csv", three_queries(0, 10) + later.substr(later.find('\n') + 1));
  CHECK(ask(model.words({"{ like = 'today' }"}))["queries_per_month"].number() ==
        near(23 * 4 / 30.0 * 730 / 24, 1e-3));
}

TEST_CASE("a volume measured from under a week gives no sure verdict") {
  const SharedVolume model(5);
  const std::string half = "{ like = 'today', billed_ratio = 0.5 }";
  CHECK_CONTAINS(run_program(model.words({half})).out, "Not settled");
  CHECK(ask(model.words({half}))["scenarios.0.options.1.probability_saves"].is_null());
  CHECK(model.exit_code(half) == 3);
  CHECK(model.exit_code("{ like = 'today', billed_ratio = 2 }") == 3);
  CHECK(model.exit_code(half, {"--set", "workload.history=5 days"}) == 0);
}

}  // namespace bqworth::test
