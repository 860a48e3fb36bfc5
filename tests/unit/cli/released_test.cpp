// Files as users stored them with each release still open whole, and mean the same.
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace bqworth::test {

TEST_CASE("a model and a scenario of release 0.1 give their figures") {
  const std::string model = repository_file("tests/released/0.1/model.toml");
  const auto monthly = [](const Json& result, const char* option) {
    return result["scenarios.0.options"].named(option)["monthly_cost.value"].number();
  };
  // One query of 1 TiB a month, and $2 for the table.
  const Json result = ask({"decide", model});
  CHECK(monthly(result, "today") == near(6.25 + 2));
  CHECK(monthly(result, "typed") == near(0.4 * 6.25 + 6.25 + 1 + 1 + 0.02 + 103 + 2));
  CHECK(monthly(result, "relative") == near(3.125 + 2));
  CHECK(monthly(result, "fitted") == near(3.125 / 2 + 2));
  CHECK(monthly(result, "migrated") == near((1024 - 26) / 1024.0 * 6.25 + (74 + 34) * 0.02));
  CHECK(monthly(ask({"decide", model, "--scenario",
                     repository_file("tests/released/0.1/scenario.toml")}),
                "today") == near(0.9 * (2000 / 3.6e6 * 2 * 0.05 + 2)));
}

}  // namespace bqworth::test
