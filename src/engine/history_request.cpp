#include "engine/history_request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/job_table.hpp"

namespace bqworth {

PricingContext load_replay_pricing(ScenarioRequest request, std::vector<std::string> defaults,
                                   Sources& sources) {
  constexpr std::array<std::string_view, 5> unused{"overhead", "reservation", "history",
                                                   "storage_billing", "time_travel"};
  request.defaults = std::move(defaults);
  PricingContext pricing = load_pricing(request, sources);
  for (const Override& change : request.overrides) {
    if (std::ranges::count(unused, change.value.key) == 0) continue;
    pricing.scenarios.front().notes.push_back(
        {"unused-key", fmt::format("{} has no effect on the replay of a history.", change.path)});
  }
  return pricing;
}

History load_history(const HistoryRequest& request, JobDetails details, Sources& sources) {
  JobRequest jobs = request.jobs.request();
  jobs.scripts = ScriptsAs::statements;
  jobs.details = details;
  if (request.group_by) jobs.keys = {*request.group_by};
  return {read_jobs(jobs, sources), request.bounds};
}

}  // namespace bqworth
