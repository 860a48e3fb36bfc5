// The report of `plan`.
#pragma once

#include <string>
#include <vector>

#include "analysis/plan/plan.hpp"
#include "report/figures.hpp"

namespace bqworth {

// A plan with what its parts need to show it.
struct PlanView {
  const Plan& plan;
  const PlanRequest& request;
  const History& history;
  std::string split_key;

  MoneyText money() const { return {plan.accounts.front().scenario.currency}; }
  const Scenario& scenario(std::size_t index) const { return plan.accounts[index].scenario; }
  // "enterprise with 300 slots committed for 3 years, at most 1,100 slots and fluid scaling"
  std::string described(const SetUp& set_up) const;
};

std::vector<Finding> plan_findings(const PlanView& view);
// "enterprise, 1y, fluid"
std::string candidate_name(const Scenario& scenario, const std::optional<SetUp>& set_up);
void add_plan_data(Data& data, const PlanView& view);
void add_plan_sheets(Report& report, const PlanView& view, const PriceList& prices);
std::vector<Chart> plan_charts(const PlanView& view);

Report plan_report(const PlanView& view, const PriceList& prices, const Sampling& sampling,
                   Extras extras);

}  // namespace bqworth
