#include "input/checked_jobs.hpp"

#include <filesystem>
#include <map>
#include <sstream>

#include "core/text.hpp"
#include "input/exports/rows.hpp"

namespace bqworth {
namespace {

// Passes standard input on, and keeps a copy unless it is far longer than any results file.
class KeptInput final : public std::streambuf {
 public:
  explicit KeptInput(std::istream* source) : source_(source) {}

  std::optional<std::string> copy{""};

 private:
  int_type underflow() override {
    constexpr std::size_t most_kept = 32 << 20;
    if (source_ == nullptr) return traits_type::eof();
    source_->read(block_.data(), std::ssize(block_));
    if (source_->bad()) throw std::ios_base::failure("standard input cannot be read");
    const auto count = static_cast<std::size_t>(source_->gcount());
    if (copy && copy->append(block_, 0, count).size() > most_kept) copy.reset();
    setg(block_.data(), block_.data(), block_.data() + count);
    return count == 0 ? traits_type::eof() : traits_type::to_int_type(block_.front());
  }

  std::istream* source_;
  std::string block_ = std::string(64 << 10, '\0');
};

JobKey results_column(const char* name) { return {JobKey::Kind::column, name}; }

using RunsByVariant = std::map<std::pair<std::string, std::string>, JobIndices>;

// By file, and then by comparison and variant.
std::map<std::string, RunsByVariant> measured_runs(const JobTable& jobs) {
  const auto cells = [&](const char* name) { return &jobs.column(results_column(name)).cells; };
  const TextColumn* purposes = cells("purpose");
  std::map<std::string, RunsByVariant> files;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if ((*purposes)[job] != id_of(Purpose::run)) continue;
    files[jobs.file[job]][{(*cells("comparison"))[job], (*cells("variant"))[job]}].push_back(job);
  }
  return files;
}

void add_checks(RowChecks& checks, const std::string& file, RunsByVariant& runs,
                const std::optional<std::string>& standard_input) {
  const bool piped = file == "standard input";
  if (piped ? !standard_input : !std::filesystem::is_regular_file(file)) {
    throw InputError({file}, "the row checks of these results cannot be read from this pipe",
                     "Give the results file by its name");
  }
  std::istringstream again(piped ? *standard_input : "");
  std::map<RunsByVariant::key_type, std::optional<RowDigest>> latest;
  const auto decode = [&](const ExportRow& row) -> StoreRow {
    if (row.text("purpose") != id_of(Purpose::check)) return [] {};
    std::optional<RowDigest> rows;
    if (row.has("fingerprint")) rows = {row.text("row_count"), row.text("fingerprint")};
    return [&latest, rows, name = std::pair(row.text("comparison"), row.text("variant"))] {
      latest[name] = rows;
    };
  };
  read_export({"jobs",
               {"purpose", "comparison", "variant", "row_count", "fingerprint"},
               {},
               {piped ? "-" : file},
               &again},
              decode);
  for (const auto& [name, rows] : latest)
    checks.push_back({file, name.first, name.second, rows, std::move(runs[name])});
}

}  // namespace

CheckedJobs read_checked_jobs(JobRequest request) {
  for (const char* name : {"purpose", "comparison", "variant"})
    add_once(request.keys, results_column(name));
  request.details.origins = true;
  KeptInput kept(request.standard_input);
  std::istream standard_input(&kept);
  request.standard_input = &standard_input;

  CheckedJobs result{read_jobs(request), {}};
  for (auto& [file, runs] : measured_runs(result.jobs))
    add_checks(result.checks, file, runs, kept.copy);
  return result;
}

}  // namespace bqworth
