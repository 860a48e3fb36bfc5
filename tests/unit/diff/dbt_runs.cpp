#include "unit/diff/dbt_runs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/memory_folder.hpp"

namespace bqworth::test {

std::string run_results(const DbtRun& nodes, const std::string& args) {
  std::vector<std::string> results;
  for (const auto& [name, billed, slot_hours, code, status, sql, members] : nodes) {
    const std::string response =
        code.empty()
            ? ""
            : fmt::format(R"("code": "{}", "bytes_billed": {}, "slot_ms": {:.0f})", code,
                          billed < 0 ? "null" : fmt::format("{:.0f}", billed), slot_hours * 3.6e6);
    results.push_back(fmt::format(
        R"({{"unique_id": "{}{}", "status": "{}", "execution_time": 2.5, "compiled_code": "{}", {}}})",
        contains(name, ".") ? "" : "model.shop.", name, status, sql,
        members.empty() ? fmt::format(R"("adapter_response": {{{}}})", response) : members));
  }
  return fmt::format(R"({{"metadata": {{}}, "results": [{}], "args": {{{}}}}})",
                     fmt::join(results, ",\n"), args);
}

Printed diffed(const DbtRun& before, const DbtRun& after, Words options) {
  const MemoryFolder files;
  if (std::ranges::count(options, "--scenario") == 0)
    options.insert(options.end(), {"--scenario", "on-demand"});
  options.insert(options.begin(), {"diff", files.write("before.json", run_results(before)),
                                   files.write("after.json", run_results(after))});
  return run_program(options);
}

Json diff_json(const DbtRun& before, const DbtRun& after, Words options) {
  options.insert(options.end(), {"--format", "json"});
  const Printed printed = diffed(before, after, std::move(options));
  REQUIRE(printed.err == "");
  return Json(printed.out);
}

int gate_code(const DbtRun& before, const DbtRun& after, const Words& limits, Words more) {
  for (const std::string& limit : limits) more.insert(more.end(), {"--fail-above", limit});
  return diffed(before, after, more).code;
}

Gated gated(const std::string& before, const std::string& after, Words more) {
  const MemoryFolder files;
  more.insert(more.begin(), {"diff", files.write("before", before), files.write("after", after),
                             "--scenario", "on-demand", "--fail-above", "10%", "--format", "json"});
  const Printed printed = run_program(more);
  REQUIRE(printed.err == "");
  return {printed.code, Json(printed.out)};
}

}  // namespace bqworth::test
