#include "engine/compare.hpp"

#include "input/checked_jobs.hpp"
#include "input/scenario/load_history.hpp"

namespace bqworth {

CompareResult answer(const CompareRequest& request, Sources& sources) {
  PricingContext pricing = load_pricing(request.scenarios, sources);
  load_histories(pricing.scenarios, sources);
  JobRequest jobs = request.jobs.request();
  jobs.keys = request.spec.grouping.keys();
  for (const JobKey& key : plan_keys()) jobs.keys.push_back(key);
  jobs.details.times = true;
  const CheckedJobs read = read_checked_jobs(jobs, sources);
  Simulator simulator(request.sampling);
  return compare(read.jobs, read.checks, request.spec, pricing, simulator);
}

}  // namespace bqworth
