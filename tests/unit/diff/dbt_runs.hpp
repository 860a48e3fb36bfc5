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
  std::string sql{};
  std::string members{};  // in place of the adapter response, as JSON
};
using DbtRun = std::vector<DbtNode>;

// `args` are the members of dbt's record of its command line, as JSON.
std::string run_results(const DbtRun& nodes, const std::string& args = "");

// Under on-demand unless `options` name a scenario.
Printed diffed(const DbtRun& before, const DbtRun& after, Words options = {});
Json diff_json(const DbtRun& before, const DbtRun& after, Words options = {});

// The exit code with --fail-above for each limit.
int gate_code(const DbtRun& before, const DbtRun& after, const Words& limits = {"10%"},
              Words more = {});

// The JSON of a diff of two files' texts under on-demand, with --fail-above 10%.
struct Gated {
  int code;
  Json json;

  double change() const { return json["change.on-demand.value"].number(); }
  std::string message() const { return json["gate.checks.0.message"].text(); }
};
Gated gated(const std::string& before, const std::string& after, Words more = {});

}  // namespace bqworth::test
