#include "bigquery/tally.hpp"

#include <algorithm>

#include "bigquery/resume.hpp"

namespace bqworth::bigquery {
namespace {

using Item = MeasureResult::Item;

Item& item_for(std::vector<Item>& items, const StepName& step) {
  const std::string name = step.variant.empty() ? step.text() : step.variant;
  const auto found = std::ranges::find_if(items, [&](const Item& item) {
    return item.purpose == step.purpose && item.comparison == step.comparison && item.name == name;
  });
  if (found != items.end()) return *found;
  Item& item = items.emplace_back();
  item.purpose = step.purpose;
  item.comparison = step.comparison;
  item.name = name;
  return item;
}

}  // namespace

std::vector<Item> tally_items(const SuiteSchedule& schedule, const std::vector<JobRecord>& records,
                              const std::vector<JobCost>& costs,
                              const std::map<std::string, std::string>& failures,
                              const Forecasts& forecasts, JobPrices& prices) {
  std::vector<Item> result;
  for (const Step& step : schedule.in_order()) {
    Item& item = item_for(result, step.name);
    if (++item.wanted == 1) item.forecast = forecasts.of(step, records);
    if (failures.contains(step.id)) item.failure = failures.at(step.id);
  }
  for (const Step& step : remaining(schedule, records).in_order()) {
    Item& item = item_for(result, step.name);
    ++item.to_do;
    item.cost_to_do += prices.of_bytes(item.forecast.billed, step.sql->shape.work);
  }
  for (std::size_t i = 0; i < records.size(); ++i) {
    Item& item = item_for(result, records[i].step);
    item.spent += costs[i].amount;
    if (records[i].rows && schedule.find(records[i].step.id()) != nullptr)
      item.rows = records[i].rows;
  }
  return result;
}

}  // namespace bqworth::bigquery
