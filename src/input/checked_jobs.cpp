#include "input/checked_jobs.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/text.hpp"

namespace bqworth {
namespace {

JobKey results_column(const char* name) { return {JobKey::Kind::column, name}; }

// A file, a comparison and a variant.
using VariantName = std::tuple<std::string, std::string, std::string>;

std::map<VariantName, JobIndices> measured_runs(const JobTable& jobs) {
  const auto cells = [&](const char* name) { return &jobs.column(results_column(name)).cells; };
  const TextColumn* purposes = cells("purpose");
  std::map<VariantName, JobIndices> runs;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if ((*purposes)[job] != id_of(Purpose::run)) continue;
    runs[{jobs.file[job], (*cells("comparison"))[job], (*cells("variant"))[job]}].push_back(job);
  }
  return runs;
}

// A check that was made again replaces the one before. One that ended in an error has no digest.
std::map<VariantName, std::optional<RowDigest>> latest_checks(const JobTable& jobs) {
  std::map<VariantName, std::optional<RowDigest>> latest;
  for (const SideRecord& check : jobs.side_records) {
    const auto cell = [&](const char* name) {
      const KeyColumn& column = jobs.column(results_column(name));
      return check.cells[static_cast<std::size_t>(&column - jobs.keys.data())];
    };
    auto& rows = latest[{check.file, cell("comparison"), cell("variant")}] = std::nullopt;
    if (!cell("fingerprint").empty()) rows = {cell("row_count"), cell("fingerprint")};
  }
  return latest;
}

}  // namespace

CheckedJobs read_checked_jobs(JobRequest request, Sources& sources) {
  for (const char* name : {"purpose", "comparison", "variant", "row_count", "fingerprint"})
    add_once(request.keys, results_column(name));
  request.details.origins = true;
  request.side_records = {results_column("purpose"), std::string(id_of(Purpose::check)), {}};

  CheckedJobs result{read_jobs(request, sources), {}};
  std::map<VariantName, JobIndices> runs = measured_runs(result.jobs);
  for (const auto& [name, rows] : latest_checks(result.jobs)) {
    const auto& [file, comparison, variant] = name;
    result.checks.push_back({file, comparison, variant, rows, std::move(runs[name])});
  }
  return result;
}

}  // namespace bqworth
