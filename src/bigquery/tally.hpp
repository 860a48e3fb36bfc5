// Adds up a results file and the forecasts of what is left, variant by variant.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "bigquery/forecasts.hpp"

namespace bqworth::bigquery {

struct Tally {
  const Schedule& schedule;
  const std::vector<JobRecord>& records;
  const std::vector<JobCost>& costs;                   // one for each record
  const std::map<std::string, std::string>& failures;  // by the step's id

  std::vector<Measurement::Item> items(const Forecasts& forecasts, JobPrices& prices) const;
};

}  // namespace bqworth::bigquery
