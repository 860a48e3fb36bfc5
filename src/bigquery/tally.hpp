// Adds up a results file and the forecasts of what is left, variant by variant.
#pragma once

#include "bigquery/forecasts.hpp"

namespace bqworth::bigquery {

// `costs` has one entry for each record, and `failures` has messages by the step's id.
std::vector<MeasureResult::Item> tally_items(const SuiteSchedule& schedule,
                                             const std::vector<JobRecord>& records,
                                             const std::vector<JobCost>& costs,
                                             const std::map<std::string, std::string>& failures,
                                             const Forecasts& forecasts, JobPrices& prices);

}  // namespace bqworth::bigquery
