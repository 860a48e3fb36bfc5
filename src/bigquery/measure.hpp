// Run these variants fairly, within a budget, and record the jobs. This is the one question that
// is answered with paid work, so it takes a connection too.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "analysis/measure/measurement.hpp"
#include "bigquery/rest/connection.hpp"
#include "input/scenario/load_scenarios.hpp"

namespace bqworth::bigquery {

// A job that has just been recorded.
struct JobReceipt {
  std::string step;
  const JobFacts& job;
  Currency currency;
  Money cost;
  Money spent;  // in all, so far
};

struct MeasureRequest {
  std::string suite_path;
  std::vector<Setting> suite_keys = {};  // each replaces the suite's key of that name
  ScenarioRequest scenarios = {};
  // An amount for all jobs in the results file. Without one, only dry runs are made.
  std::optional<Setting> budget = {};
  std::string results_path = {};  // may be empty without a budget
  bool check_rows = false;
  std::function<void(const JobReceipt&)> on_job = [](const JobReceipt&) {};
};

// `connect` is called once, when the suite and the scenarios have been read and found sound.
// Trouble with BigQuery throws until the first job is submitted, and is a halt after that. Whatever
// else is thrown, the job in flight is cancelled and the tear-down is run first.
MeasureResult answer(const MeasureRequest& request, Sources& sources,
                     const std::function<Connection&()>& connect);

}  // namespace bqworth::bigquery
