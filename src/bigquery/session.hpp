// One invocation of `measure`: from what the results file holds to as far as the budget goes.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "analysis/measure/measurement.hpp"
#include "analysis/measure/suite.hpp"
#include "bigquery/job_prices.hpp"
#include "bigquery/rest/client.hpp"

namespace bqworth::bigquery {

struct SessionRequest {
  std::string results_path;     // may be empty without a budget
  std::optional<Money> budget;  // for the whole results file. Without one, only dry runs are made
  bool check_rows = false;
  // Told of each job as it is recorded, with its cost and the total so far.
  std::function<void(const std::string& step, const JobFacts& job, Money cost, Money spent)> on_job;
};

// Trouble with BigQuery throws until the first job is submitted, and is a halt after that. Whatever
// else is thrown, the job in flight is cancelled and the tear-down is run first.
Measurement run_session(const Suite& suite, const SessionRequest& request, Client& client,
                        JobPrices& prices);

}  // namespace bqworth::bigquery
