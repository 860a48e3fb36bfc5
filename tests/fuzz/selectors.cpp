// What follows --by, --where, --column and --set, tried on a small synthetic file of its kind.
#include <sstream>

#include "core/job_table.hpp"
#include "input/jobs/read_jobs.hpp"
#include "input/toml/override.hpp"
#include "targets.hpp"

namespace bqworth::fuzz {
namespace {

constexpr const char* selected_jobs =
    R"({"job_id":"a","slot_ms":5,"billed_bytes":7,"own":2,"location":"US","a":{"b":[1]},)"
    R"("labels":[{"key":"team","value":"x"}],"referenced_tables":"p.d.t,p.d.u"})"
    R"({"jobReference":{"jobId":"b"},"statistics":{"totalSlotMs":"3"}})";

constexpr const char* overridden_model = R"(
[workload]
queries = "900 / month"
[[option]]
name = "a.b"
query = [{ slot_ms = 1 }, { slot_ms = 2 }]
[[option]]
name = "a"
refresh = [{ every = "1 day" }]
)";

}  // namespace

// Each line is one option, which its first letter names. As in any argument, a NUL ends them.
void selectors(std::string_view input) {
  Sources sources;
  sources.add("jobs", selected_jobs);
  JobRequest request;
  request.paths = {"jobs"};
  Setting model;
  std::istringstream lines{std::string(input.substr(0, input.find('\0')))};
  for (std::string line; std::getline(lines, line);) {
    std::string_view text = line;
    const unsigned option = take_choice(text);
    if (option == 'b') {
      const JobKey key = JobKey::parse(text, {"--by"});
      require(JobKey::parse(key.text(), {}) == key, "a key reads back as it is shown");
      request.keys.push_back(key);
    } else if (option == 'w') {
      request.filters.push_back(JobFilter::parse(text, {"--where"}));
    } else if (option == 'c') {
      request.columns.emplace_back(text);
    } else {
      if (model.children.empty()) model = parse_toml(overridden_model, "fuzz.toml");
      Override::parse(text).apply_to(model);
    }
  }
  if (!model.children.empty()) return;
  const JobTable table = read_jobs(request, sources);
  for (const JobKey& key : request.keys) {
    require(table.required_column(key, {"--by"}).cells.ids.size() == table.size(),
            "a key has a cell for each job");
  }
}

}  // namespace bqworth::fuzz
