// The jobs of a suite in the order in which they run.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/measure/suite.hpp"
#include "bigquery/results/record.hpp"
#include "bigquery/sql_text.hpp"

namespace bqworth::bigquery {

// The SQL of a step, which the repetitions of a variant share.
struct StepSql {
  std::string text;
  Origin origin;
  SqlShape shape;
};

// One job of a suite.
struct Step {
  StepName name;
  std::string id;  // name.id(), kept because it is slow to work out
  std::shared_ptr<const StepSql> sql;

  std::map<std::string, std::string> labels() const;
};

using Steps = std::vector<Step>;

struct SuiteSchedule {
  Step probe;
  Steps set_up;
  // The runs and checks. Each pass runs every variant, starting one later than the pass before.
  // The checks of a comparison follow its first pass, when all that it builds exists.
  Steps work;
  Steps tear_down;
  std::vector<std::string> unchecked;  // variants whose rows cannot be checked: they return none

  // The set-up, the work and the tear-down.
  Steps in_order() const;
  // Null if no step has that id.
  const Step* find(const std::string& id) const;
};

// The schedule includes the checks of rows, which a caller may drop.
SuiteSchedule schedule_of(const Suite& suite);

}  // namespace bqworth::bigquery
