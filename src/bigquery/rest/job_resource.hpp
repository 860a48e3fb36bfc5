// The Job resource of BigQuery's REST API, to and from the program's own types.
#pragma once

#include <string>
#include <vector>

#include "bigquery/job_facts.hpp"
#include "bigquery/json_fields.hpp"

namespace bqworth::bigquery {

Json resource_of(const JobSubmission& submission, const std::string& project,
                 const std::string& location);

// As the resource has them, finished or not.
JobFacts facts_of(const Json& job);
// Gives a script its statements, with their edition, tables and plans.
void add_statements(JobFacts& script, const std::vector<Json>& statements);
// A finished job with its statements rolled up, by the rules that every command reads jobs by.
JobFacts settled_facts_of(const Json& job, const std::vector<Json>& statements);

Forecast forecast_of(Json dry_run);

}  // namespace bqworth::bigquery
