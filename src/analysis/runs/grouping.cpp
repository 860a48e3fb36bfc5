#include "analysis/runs/grouping.hpp"

#include <algorithm>

#include "core/job_table.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

using Names = std::initializer_list<const char*>;

std::vector<JobKey> columns_and_labels(Names names) {
  std::vector<JobKey> keys;
  for (const auto kind : {JobKey::Kind::column, JobKey::Kind::label}) {
    for (const char* name : names) keys.push_back({kind, name});
  }
  return keys;
}

std::vector<JobKey> usual_variant() { return columns_and_labels({"variant"}); }
std::vector<JobKey> usual_comparison() { return columns_and_labels({"comparison", "myth"}); }
std::vector<JobKey> usual_pass() { return columns_and_labels({"pass", "run_id"}); }
JobKey file_key() { return {JobKey::Kind::file, ""}; }

bool names_any_job(const KeyColumn& column) {
  return std::any_of(column.cells.ids.begin(), column.cells.ids.end(),
                     [&](auto id) { return !column.cells.values[id].empty(); });
}

}  // namespace

JobKey grouping_key(std::string_view text, const Origin& origin) {
  return JobKey::parse(lower_case(trimmed(text)) == "query" ? "query_hash" : text, origin);
}

std::vector<JobKey> Grouping::keys() const {
  std::vector<JobKey> result;
  const auto add = [&](const std::optional<JobKey>& chosen, const std::vector<JobKey>& usual) {
    if (chosen) return result.push_back(*chosen);
    result.insert(result.end(), usual.begin(), usual.end());
  };
  add(by, usual_variant());
  add(within, usual_comparison());
  add(pass, usual_pass());
  if (!by) result.push_back(file_key());
  return result;
}

JobNames::JobNames(const JobTable& jobs, const Grouping& grouping) {
  const auto resolve = [&](const std::optional<JobKey>& chosen, Parameter parameter,
                           const std::vector<JobKey>& usual) {
    if (chosen) return Columns{&jobs.required_column(*chosen, Origin::of(parameter))};
    Columns columns;
    for (const JobKey& key : usual) {
      const bool taken = key == grouping.by || key == grouping.within || key == grouping.pass;
      if (!taken && names_any_job(jobs.column(key))) columns.push_back(&jobs.column(key));
    }
    return columns;
  };
  variant_ = resolve(grouping.by, Parameter::by, usual_variant());
  comparison_ = resolve(grouping.within, Parameter::within, usual_comparison());
  pass_ = resolve(grouping.pass, Parameter::pass, usual_pass());
  if (variant_.empty()) variant_.push_back(&jobs.column(file_key()));
}

std::string JobNames::variant_key() const { return variant_.front()->key.text(); }

std::string_view JobNames::first_of(const Columns& columns, std::size_t job) {
  for (const KeyColumn* column : columns) {
    if (!column->cells[job].empty()) return column->cells[job];
  }
  return {};
}

}  // namespace bqworth
