#include "analysis/compare/ranks.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/runs/passes.hpp"
#include "core/job_table.hpp"
#include "stats/order.hpp"
#include "stats/rank_test.hpp"

namespace bqworth {
namespace {

template <class Q>
RankEvidence evidence_on(const Packed<Q>& column, const SharedPasses& passes) {
  std::vector<Stratum> strata;
  std::vector<double> ratios;
  for (std::size_t pass = 0; pass < passes.at(0).size(); ++pass) {
    Stratum stratum{sorted_values(column, passes.at(0)[pass]),
                    sorted_values(column, passes.at(1)[pass])};
    if (stratum.first.empty() || stratum.second.empty()) continue;
    ratios.push_back(percentile(stratum.second, 0.5) / percentile(stratum.first, 0.5));
    strata.push_back(std::move(stratum));
  }
  double ratio = ratios.empty() ? unknown : 1;
  for (const double each : ratios) ratio *= std::pow(each, 1 / static_cast<double>(ratios.size()));
  return {Ratio(std::isfinite(ratio) ? ratio : unknown), rank_test(strata)};
}

}  // namespace

MeterRanks ranks_of(const JobTable& jobs, const JobNames& names, const NamedRuns& base,
                    const NamedRuns& variant) {
  SharedPasses passes = shared_passes(names, {base, variant});
  if (passes.empty()) passes = {{0, {base.runs}}, {1, {variant.runs}}};
  return {evidence_on(jobs.slot_time, passes), evidence_on(jobs.billed, passes),
          evidence_on(jobs.elapsed, passes)};
}

}  // namespace bqworth
