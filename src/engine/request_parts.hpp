// What the requests of several questions have in common, and how it is loaded.
#pragma once

#include <string>
#include <vector>

#include "analysis/pricing_context.hpp"
#include "input/jobs/read_jobs.hpp"
#include "input/scenario/load_scenarios.hpp"
#include "input/toml/measures.hpp"

namespace bqworth {

// The jobs that a question is about.
struct JobChoice {
  std::vector<std::string> paths;
  std::vector<JobFilter> filters = {};
  std::vector<std::string> columns = {};  // FIELD=HEADER[:UNIT]

  JobRequest request() const;
};

// The scenarios and the price list.
PricingContext load_pricing(const ScenarioRequest& request, Sources& sources);

// The default scenarios include one that the user does not pay by, which must not decide a build.
void require_named_scenarios(const Setting& gate, const std::vector<Scenario>& scenarios);

// An amount in the scenarios' one currency.
Money gate_amount(const Setting& gate, const Measure<Money>& measure,
                  const std::vector<Scenario>& scenarios);

}  // namespace bqworth
