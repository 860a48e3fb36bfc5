#include "engine/diff.hpp"

#include "core/job_table.hpp"
#include "input/scenario/load_history.hpp"
#include "input/toml/quantities.hpp"
#include "input/volume_file.hpp"

namespace bqworth {

DiffResult answer(const DiffRequest& request, Sources& sources) {
  PricingContext pricing = load_pricing(request.scenarios, sources);
  DiffTerms terms{{}, {}, request.sampling};
  if (const auto& share = request.share_limit) {
    require_named_scenarios(*share, pricing.scenarios);
    terms.limit.share = exact_quantity(*share, measure::ratio());
  }
  if (const auto& amount = request.amount_limit) {
    require_named_scenarios(*amount, pricing.scenarios);
    terms.limit.amount = gate_amount(
        *amount, request.volume ? measure::amount_a_month() : measure::amount(), pricing.scenarios);
  }
  if (request.volume) terms.volumes = read_volumes(*request.volume, sources);
  load_histories(pricing.scenarios, sources);

  const auto read_side = [&](const JobChoice& side) {
    JobRequest jobs = side.request();
    jobs.keys = matching_keys(request.grouping);
    jobs.details.every_node = true;
    jobs.details.times = jobs.details.origins = terms.volumes.measured;
    return read_jobs(jobs, sources);
  };
  const JobTable before = read_side(request.before);
  const JobTable after = read_side(request.after);
  return diff(before, after, request.grouping, std::move(terms), pricing);
}

}  // namespace bqworth
