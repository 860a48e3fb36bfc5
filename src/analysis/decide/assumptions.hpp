// Visits every typed number of a model.
#pragma once

#include "analysis/decide/model.hpp"

namespace bqworth {

// Calls `visit` with each Assumption that has a key path; a named input once for each use.
template <class Visitor>
void for_each_assumption(const Model& model, const Visitor& visit) {
  const auto each = [&](const auto&... assumption) {
    ((assumption.path.empty() ? void() : visit(assumption)), ...);
  };
  each(model.horizon, model.discount_rate, model.volume, model.growth);
  for (const Option& option : model.options) {
    for (const CostItem& item : option.items) {
      if (item.job) each(item.job->slot_time, item.job->billed, item.job->elapsed);
      if (item.cycle) each(item.cycle->time, item.cycle->queries);
      if (const auto& stored = item.stored) {
        each(stored->logical, stored->physical, stored->kept, stored->rewritten);
      }
      each(item.expenses.cost, item.expenses.hours, item.expenses.hourly_rate);
      each(item.share, item.schedule.from, item.schedule.until, item.schedule.growth);
    }
  }
}

}  // namespace bqworth
