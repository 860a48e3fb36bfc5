// Follows what a running job has cost, where no limit of BigQuery's bounds that: in a script that
// loops or calls, and on a reservation that is unexpected or larger than the scenario says.
#pragma once

#include "bigquery/budget.hpp"

namespace bqworth::bigquery {

class CostWatch {
 public:
  CostWatch(Budget& budget, const SqlShape& shape, const JobLimits& limits)
      : budget_(budget), shape_(shape), limits_(limits) {}

  // Whether the job could cost more than its limit by the next look, or its cost is not known.
  bool nears_limit(JobFacts running, WallTime waited);

 private:
  Budget& budget_;
  SqlShape shape_;
  JobLimits limits_;
  Money at_last_look_{0};
};

}  // namespace bqworth::bigquery
