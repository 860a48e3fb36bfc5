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

// Shared by the repetitions of a variant.
struct StepSql {
  std::string text;
  Origin origin;
  SqlShape shape;
};

struct Step {
  StepName name;
  std::string id;  // of the name
  std::shared_ptr<const StepSql> sql;

  std::map<std::string, std::string> labels() const;
};

using Steps = std::vector<Step>;

struct Schedule {
  Step probe;
  Steps set_up;
  // Pass by pass; in each, every comparison's variants, starting one further on than last time.
  // The checks of a comparison follow its first pass, when all that it builds exists.
  Steps work;
  Steps tear_down;
  std::vector<std::string> unchecked;  // variants to be checked that end in no query

  // The set-up, the work and the tear-down.
  Steps in_order() const;
  // Null if no step has that id.
  const Step* find(const std::string& id) const;
};

// With the checks, which a caller may drop.
Schedule schedule_of(const Suite& suite);

}  // namespace bqworth::bigquery
