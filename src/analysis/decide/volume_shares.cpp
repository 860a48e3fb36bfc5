#include "analysis/decide/volume_shares.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/job_table.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

using Picked = std::vector<const JobIndices*>;

// Adds the item's runs to `runs`. Items with schedules may take turns at the same jobs.
void add_each_once(std::set<std::size_t>& runs, const CostItem& item, const Model& model,
                   const Picked& picked) {
  const JobIndices& own = *picked[*item.job->selector];
  const std::size_t before = runs.size();
  runs.insert(own.begin(), own.end());
  const std::size_t twice = before + own.size() - runs.size();
  if (twice == 0 || !item.share_measured || item.timing.from.given() || item.timing.until.given())
    return;
  throw InputError(model.selectors[*item.job->selector].origin,
                   fmt::format("{} picks {} that an earlier query has, which would count twice",
                               item.path, counted(twice, "job")),
                   "Narrow the filters so that each job is picked once");
}

// The queries of the first option that take their own share of the volume.
class TodaysQueries {
 public:
  TodaysQueries(const Model& model, const JobTable& jobs, const Picked& picked)
      : file_of_(jobs.column({JobKey::Kind::file, ""}).cells.ids), is_run_(jobs.size()) {
    for (const CostItem& item : model.options.front().items) {
      if (!item.share_measured) continue;
      selections_.push_back(picked[*item.job->selector]);
      for (const std::size_t job : *selections_.back()) {
        is_run_[job] = true;
        files_.insert(file_of_[job]);
      }
    }
  }

  bool has_any(const JobIndices& runs) const {
    return std::ranges::any_of(runs, [&](std::size_t job) { return is_run_[job]; });
  }

  // A variant is a benchmark's, even in the history's file, unless today's query is that variant.
  bool picks_from_history(const JobSelector& selector, const JobIndices& runs) const {
    if (std::ranges::any_of(selections_, [&](const JobIndices* own) { return *own == runs; }))
      return true;
    return selector.variant.empty() && !selector.filters.empty() &&
           std::ranges::any_of(runs, [&](auto job) { return files_.contains(file_of_[job]); });
  }

 private:
  const Packed<std::uint32_t>& file_of_;
  Picked selections_;
  std::vector<bool> is_run_;
  std::set<std::uint32_t> files_;
};

}  // namespace

JobIndices workload_runs(const Model& model, const Picked& picked) {
  std::set<std::size_t> runs;
  for (const CostItem& item : model.options.front().items) {
    if (item.kind == ItemKind::query && item.job && item.job->selector)
      add_each_once(runs, item, model, picked);
  }
  return {runs.begin(), runs.end()};
}

std::vector<double> volume_shares(const Model& model, const JobTable& jobs, const Picked& picked) {
  const std::size_t volume = workload_runs(model, picked).size();
  const TodaysQueries today(model, jobs, picked);
  std::vector<double> shares(picked.size(), 1);
  std::set<std::size_t> settled;  // a query that is `like` an earlier one has its selector
  for (const Option& option : model.options) {
    std::vector<std::size_t> selectors;
    std::set<std::size_t> runs;
    bool keeps_some = false;
    for (const CostItem& item : option.items) {
      if (!item.share_measured) continue;
      const std::size_t selector = *item.job->selector;
      keeps_some = keeps_some || today.has_any(*picked[selector]);
      if (!settled.insert(selector).second ||
          !today.picks_from_history(model.selectors[selector], *picked[selector]))
        continue;
      selectors.push_back(selector);
      add_each_once(runs, item, model, picked);
    }
    // An option that keeps none of today's jobs replaces them all, in the mix of its own.
    const auto whole = static_cast<double>(keeps_some ? volume : runs.size());
    for (const std::size_t selector : selectors)
      shares[selector] = static_cast<double>(picked[selector]->size()) / whole;
  }
  return shares;
}

}  // namespace bqworth
