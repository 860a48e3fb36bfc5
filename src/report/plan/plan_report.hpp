// The report of `plan`.
#pragma once

#include <string>
#include <vector>

#include "engine/plan.hpp"
#include "report/figures.hpp"

namespace bqworth {

Report plan_report(const PlanResult& result, Extras extras);

// The parts of that report.
std::vector<Finding> plan_findings(const PlanResult& result);
void add_plan_tables(Report& report, const PlanResult& result, Extras extras);
std::vector<Chart> plan_charts(const PlanResult& result);

inline MoneyText money_of(const Plan& plan) { return {plan.scenario(0).currency}; }

}  // namespace bqworth
