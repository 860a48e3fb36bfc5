// The 10 MiB that BigQuery bills at least, for each table. All runs here are synthetic.
#include <fmt/core.h>

#include <cmath>

#include "support/memory_folder.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

// Decides on an option with these items, and one query a month, after an option `today`.
Json decided_on_runs(const std::string& runs, const std::string& items,
                     const std::string& today = "") {
  const MemoryFolder files;
  files.write("runs.csv", runs);
  const std::string model = fmt::format(
      "measurements = 'runs.csv'\nworkload.queries = '1 / month'\n[[option]]\nname = 'today'\n{}\n"
      "[[option]]\nname = 'new'\n{}\n",
      today, items);
  return ask({"decide", files.write("m.toml", model), "--scenario", "on-demand"});
}

// In a month of the second option; NaN if they are not known.
double mib_billed(const Json& result) {
  const Json cost = result["scenarios.0.options.1.monthly_cost.value"];
  return cost.is_null() ? std::nan("") : cost.number() / 6.25 * tib / mib;
}

double mib_when_scaled(const std::string& runs, const std::string& scale) {
  return mib_billed(decided_on_runs(runs, "query = { variant = 'a', scale = " + scale + " }"));
}

constexpr const char* with_processed = "variant,processed_mib,billed_mib\n";

}  // namespace

TEST_CASE("scale multiplies the bytes that were read, and not the minimum") {
  const std::string header = with_processed;
  CHECK(mib_when_scaled(header + "a,1,10\n", "1000") == near(1000));
  CHECK(mib_when_scaled(header + "a,1,10\n", "5") == near(10));
  CHECK(mib_when_scaled(header + "a,12.25,13\n", "1000") == near(12'250));
  CHECK(mib_when_scaled(header + "a,1.5,20\n", "1000") == near(1500));  // two tables
  CHECK(mib_when_scaled(header + "a,1,10\na,100,100\n", "4") == near((10 + 400) / 2.0));
  CHECK(mib_when_scaled("variant,processed_mib\na,2\n", "1000") == near(2000));
}

TEST_CASE("scaling down stops at each run's own minimum") {
  const std::string header = "variant,referenced_table_count,billed_mib\n";
  CHECK(mib_when_scaled(header + "a,3,1000\n", "0.001") == near(30));
  CHECK(mib_when_scaled(header + "a,1,10\na,1,10000\n", "0.1") == near((10 + 1000) / 2.0));
  // Half of the draws bill the minimum of 20 MiB, and the others 30 MiB on average.
  CHECK(mib_when_scaled(header + "a,2,100\n", "'uniform(0.0001, 0.4)'") == near(25, 1e-3));
}

TEST_CASE("a run at the minimum cannot be scaled up without its bytes processed") {
  const std::string runs = "variant,billed_mib\na,10\n";
  const Json result = decided_on_runs(runs, "query = { variant = 'a', scale = 1000 }");
  CHECK(std::isnan(mib_billed(result)));
  CHECK(result["scenarios.0.options.1.missing.0"].text() == "option.new.query.billed");
  CHECK_CONTAINS(result.note("minimum-hides-bytes"), "option.new.query");
  CHECK(std::isnan(mib_when_scaled("variant,referenced_table_count,billed_mib\na,2,20\n", "9")));
  CHECK(std::isnan(mib_billed(decided_on_runs(runs, "query = { billed = '10 MiB', scale = 9 }"))));
  CHECK(mib_when_scaled(runs, "0.5") == near(10));
  CHECK(mib_when_scaled(runs + "a,100000\n", "2") == near(100'010, 1e-3));
}

TEST_CASE("the minimum is applied once, after all of a query's changes") {
  const std::string runs = std::string(with_processed) + "a,2,10\n";
  CHECK(mib_billed(decided_on_runs(runs, "query = { like = 'today', pruned = '90%', scale = 1000 }",
                                   "query = { variant = 'a' }")) == near(200));
  CHECK(mib_billed(decided_on_runs(runs, "query = { like = 'today', pruned = '90%', scale = 1000 }",
                                   "query = { billed = '20 MiB' }")) == near(2000));
  CHECK(mib_billed(decided_on_runs(runs, "query = { like = 'today', billed_ratio = 2 }",
                                   "query = { variant = 'a' }")) == near(20));
}

TEST_CASE("a ratio from a benchmark at the minimum is that of the bytes read") {
  const auto carried_over = [](const std::string& runs) {
    return mib_billed(decided_on_runs(runs, "query = { like = 'today', before = 'a', after = 'b' }",
                                      "query = { billed = '8000 MiB' }"));
  };
  CHECK(carried_over(std::string(with_processed) + "a,8,10\nb,1,10\n") == near(1000));
  CHECK(carried_over(std::string(with_processed) + "a,80,80\nb,1,10\n") == near(100));
  CHECK(std::isnan(carried_over("variant,billed_mib\na,80\nb,10\n")));
}

TEST_CASE("a line is fitted to the bytes read") {
  const auto at = [](const std::string& runs, int size) {
    return mib_billed(decided_on_runs(runs, fmt::format("query = {{ fit = 'n', at = {} }}", size)));
  };
  const std::string shown = "n,processed_mib,billed_mib\n1,3,10\n2,6,10\n4,12,12\n";
  CHECK(at(shown, 1000) == near(3000));
  CHECK(at(shown, 2) == near(10));
  CHECK(at("n,billed_mib\n1,10\n4,12\n8,24\n", 1000) == near(3000));
  CHECK(at("n,billed_mib\n1,10\n2,10\n", 2) == near(10));
  CHECK(std::isnan(at("n,billed_mib\n1,10\n2,10\n4,12\n", 1000)));

  const auto each_reference = [&](int references) {
    return mib_billed(decided_on_runs(
        shown,
        fmt::format("query = {{ fit = 'n' }}\nrefresh = {{ fit = 'n', every = '{} queries' }}",
                    references)));
  };
  CHECK(each_reference(2) == near(10 / 2.0));
  CHECK(each_reference(50) == near(3));
}

TEST_CASE("typed bytes under the minimum are priced at it") {
  const Json result = decided_on_runs("", "query = { billed = '2 MiB' }");
  CHECK(mib_billed(result) == near(10));
  CHECK_CONTAINS(result.note("minimum-billed"), "option.new.query");
  CHECK(mib_billed(decided_on_runs("", "refresh = { billed_bytes = 9, every = '1 month' }")) ==
        near(10));
  CHECK(mib_billed(decided_on_runs("", "query = { billed = 'uniform(0, 20) MiB' }")) ==
        near(12.5, 1e-3));
  CHECK(mib_billed(decided_on_runs("", "query = { billed = '2 MiB', scale = 100 }")) == near(200));
  CHECK(mib_billed(decided_on_runs("", "query = { billed = 0 }")) == 0);
}

TEST_CASE("a fit reads numbers with the decimal mark of their file") {
  const std::string item = "query = { fit = 'rows', at = 8000 }";
  CHECK(mib_billed(decided_on_runs("rows;billed_mib\n1.000;100,5\n2.000;200,5\n", item)) ==
        near(800.5));
  CHECK(mib_billed(decided_on_runs("rows;billed_mib\n0,5;100,5\n1,5;101,5\n", item)) == near(8100));
  CHECK(mib_billed(decided_on_runs("rows,billed_mib\n\"1,000\",100.5\n\"2,000\",200.5\n", item)) ==
        near(800.5));
  CHECK(mib_billed(decided_on_runs("rows,billed_mib\n0.50,900\n1.00,20\n2.00,40\n",
                                   "query = { fit = 'rows', at = 9, where = 'rows!=0.50' }")) ==
        near(180));
}

}  // namespace bqworth::test
