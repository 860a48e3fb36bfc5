// Writes synthetic dbt results, and runs diff on two of them.
#pragma once

#include <string>
#include <vector>

#include "support/program.hpp"

namespace bqworth::test {

struct DbtNode {
  std::string name;     // without a dot, it is a model's
  double billed = tib;  // below zero for none
  double slot_hours = 1;
  std::string code = "CREATE TABLE";  // empty for a node without a job
  std::string status = "success";
};
using DbtRun = std::vector<DbtNode>;

std::string run_results(const DbtRun& nodes);

// Under on-demand unless `options` name a scenario.
Printed diffed(const DbtRun& before, const DbtRun& after, Words options = {});
Json diff_json(const DbtRun& before, const DbtRun& after, Words options = {});

}  // namespace bqworth::test
