#include "unit/diff/dbt_runs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/scratch.hpp"

namespace bqworth::test {

std::string run_results(const DbtRun& nodes) {
  std::vector<std::string> results;
  for (const auto& [name, billed, slot_hours, code, status] : nodes) {
    const std::string response =
        code.empty()
            ? ""
            : fmt::format(R"("code": "{}", "bytes_billed": {}, "slot_ms": {:.0f})", code,
                          billed < 0 ? "null" : fmt::format("{:.0f}", billed), slot_hours * 3.6e6);
    results.push_back(fmt::format(
        R"({{"unique_id": "{}{}", "status": "{}", "execution_time": 2.5, "adapter_response": {{{}}}}})",
        contains(name, ".") ? "" : "model.shop.", name, status, response));
  }
  return fmt::format(R"({{"metadata": {{}}, "results": [{}]}})", fmt::join(results, ",\n"));
}

Printed diffed(const DbtRun& before, const DbtRun& after, Words options) {
  const Scratch scratch;
  if (std::ranges::count(options, "--scenario") == 0)
    options.insert(options.end(), {"--scenario", "on-demand"});
  options.insert(options.begin(), {"diff", scratch.write("before.json", run_results(before)),
                                   scratch.write("after.json", run_results(after))});
  return run_program(options);
}

Json diff_json(const DbtRun& before, const DbtRun& after, Words options) {
  options.insert(options.end(), {"--format", "json"});
  const Printed printed = diffed(before, after, std::move(options));
  REQUIRE(printed.err == "");
  return Json(printed.out);
}

}  // namespace bqworth::test
