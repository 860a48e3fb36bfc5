#include "analysis/compare/plans.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "core/job_table.hpp"

namespace bqworth {
namespace {

Modal modal_of(const TextColumn& cells, const JobIndices& runs) {
  std::map<std::string_view, std::size_t> counts;
  for (const std::size_t job : runs) ++counts[cells[job]];
  counts.erase("");
  if (counts.empty()) return {};
  const auto [value, count] =
      *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  return {std::string(value), count, count > 1 && count == runs.size()};
}

}  // namespace

std::vector<std::string> PlanSummary::stage_names() const {
  std::istringstream text(stages.value);
  std::vector<std::string> names;
  for (std::string name; std::getline(text, name, stage_separator);) names.push_back(name);
  return names;
}

double PlanSummary::records_read() const {
  std::istringstream text(records.value);
  double total = records.value.empty() ? unknown : 0;
  for (double read = 0, written = 0; text >> read >> written;) total += read;
  return total;
}

std::vector<JobKey> plan_keys() {
  return {{JobKey::Kind::stages, "plan_steps"}, {JobKey::Kind::records, "plan_records"}};
}

PlanSummary plan_of(const JobTable& jobs, const JobIndices& runs) {
  return {modal_of(jobs.column(plan_keys()[0]).cells, runs),
          modal_of(jobs.column(plan_keys()[1]).cells, runs)};
}

Likeness likeness(const Modal& a, const Modal& b) {
  if (a.value.empty() && b.value.empty()) return Likeness::no_plans;
  if (!a.stable || !b.stable) return Likeness::not_comparable;
  return a.value == b.value ? Likeness::identical : Likeness::different;
}

}  // namespace bqworth
