// The row checks of a results file, in `compare` and `decide`. All runs here are synthetic.
#include <fmt/core.h>

#include "support/memory_folder.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

std::string results_line(const char* purpose, const char* variant, const std::string& rest) {
  return fmt::format(R"({{"purpose":"{}","comparison":"c","variant":"{}",{}}})"
                     "\n",
                     purpose, variant, rest);
}

std::string checked_rows(const char* variant, int count, int fingerprint) {
  return results_line("check", variant,
                      fmt::format(R"("row_count":"{}","fingerprint":"{}")", count, fingerprint));
}

// `b` bills a tenth of what `a` does, and `c` half.
std::string results_with(const std::string& checks) {
  return "{\"bqworth_results\":1}\n" + results_line("run", "a", R"("billed_gib":10)") +
         results_line("run", "b", R"("billed_gib":1)") +
         results_line("run", "c", R"("billed_gib":5)") + checks;
}

std::string check_in_error(const char* variant) {
  return results_line("check", variant, R"("support_job":{"error_reason":"invalidQuery"})");
}

Json variant_b(const std::string& checks) {
  return ask({"compare", "-"}, results_with(checks))["comparisons.0.variants.1"];
}

}  // namespace

TEST_CASE("a variant that returns other rows is not cheaper") {
  const std::string base = checked_rows("a", 100, 7);
  for (const std::string& check : {checked_rows("b", 3, 8), checked_rows("b", 100, 8)}) {
    CHECK(variant_b(base + check)["verdict.on-demand"].text() == "unclear");
    CHECK(variant_b(base + check)["rows"].text() == "different");
  }
  const MemoryFolder files;
  const std::string path = files.write("r.jsonl", results_with(base + checked_rows("b", 3, 8)));
  CHECK_CONTAINS(ask({"compare", path}).note("rows-differ"), "(3 against 100)");
  const std::string junit = run_program({"compare", path, "--format", "junit"}).out;
  CHECK_CONTAINS(junit, "No verdict on b: it returns other rows than a.");
  CHECK_FALSE(contains(junit, "b is cheaper"));
  CHECK(
      ask({"compare", path, "--base", "b"})["comparisons.0.variants.1.verdict.on-demand"].text() ==
      "unclear");
}

TEST_CASE("a check that ended in an error bars a verdict until it is repeated") {
  const std::string failed = checked_rows("a", 100, 7) + check_in_error("b");
  CHECK(variant_b(failed)["verdict.on-demand"].text() == "unclear");
  CHECK(variant_b(failed)["rows"].text() == "check-failed");
  const Json repeated = variant_b(failed + checked_rows("b", 100, 7));
  CHECK(repeated["verdict.on-demand"].text() == "cheaper");
  CHECK(repeated["rows"].text() == "same");
}

TEST_CASE("a variant that was left out of the checks keeps its verdict, and is named") {
  CHECK(variant_b("")["rows"].is_null());
  const Json result = ask({"compare", "-"}, results_with(checked_rows("a", 100, 7)));
  CHECK(result["comparisons.0.variants.1.verdict.on-demand"].text() == "cheaper");
  CHECK(result["comparisons.0.variants.1.rows"].text() == "unchecked");
  CHECK_CONTAINS(result.note("rows-not-checked"), "c/b");
}

TEST_CASE("an option that returns other rows is never the best, and passes no gate") {
  const MemoryFolder files;
  const auto words = [&](const std::string& checks, const std::string& options) {
    files.write("r.jsonl", results_with(checked_rows("a", 100, 7) + checks));
    const std::string model =
        "measurements = 'r.jsonl'\nworkload.queries = '900 / month'\n"
        "option = [{ name = 'a', query = { variant = 'a' } }, " +
        options + "]";
    return Words{"decide", files.write("m.toml", model), "--scenario", "on-demand", "--require",
                 "90%"};
  };
  const std::string differs = checked_rows("b", 3, 8);
  const std::string b = "{ name = 'b', query = { variant = 'b' } }";
  const Printed alone = run_program(words(differs, b));
  CHECK(alone.code == 1);
  CHECK_CONTAINS(alone.out, "b cannot replace a: it returns other rows.");
  CHECK(run_program(
            words(differs, "{ name = 'b', query = { like = 'a', before = 'a', after = 'b' } }"))
            .code == 1);
  CHECK(run_program(words(check_in_error("b"), b)).code == 3);
  CHECK(run_program(words(checked_rows("b", 100, 7), b)).code == 0);
  const Json three = ask(words(differs + checked_rows("c", 100, 7),
                               b + ", { name = 'c', query = { variant = 'c' } }"));
  CHECK(three["scenarios.0.best"].text() == "c");
  CHECK_FALSE(three["scenarios.0.options.1.safe"].flag());
}

}  // namespace bqworth::test
