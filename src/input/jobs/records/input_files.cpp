#include "input/jobs/records/input_files.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"

namespace bqworth::records {
namespace {

namespace fs = std::filesystem;

// Pages and pictures, such as a README or a report, which are never data.
bool is_document(const fs::path& path) {
  constexpr std::array<std::string_view, 5> kinds{".md", ".html", ".xml", ".pdf", ".png"};
  return std::ranges::count(kinds, lower_case(path.extension().string())) > 0;
}

// dbt's target folder holds much else beside its results.
bool is_beside_dbt_results(const fs::path& path) {
  const auto has = [&](const char* name) { return fs::exists(path.parent_path() / name); };
  if (path.filename().string().starts_with("run_results") || !has("manifest.json")) return false;
  // Without results the manifest is read, for the message that it gives.
  return has("run_results.json") || (has("compiled") && path.filename() != "manifest.json");
}

std::vector<std::string> files_under(const std::string& folder) {
  std::vector<std::string> paths;
  try {
    const fs::recursive_directory_iterator end;
    for (fs::recursive_directory_iterator entry(folder,
                                                fs::directory_options::follow_directory_symlink);
         entry != end; ++entry) {
      if (entry->path().filename().string().starts_with('.') ||
          is_beside_dbt_results(entry->path())) {
        entry.disable_recursion_pending();
      } else if (!entry->is_directory() && !is_document(entry->path())) {
        paths.push_back(entry->path().string());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError({folder}, "the folder cannot be read: " + error.code().message(),
                     "Check its permissions and links");
  }
  if (paths.empty())
    throw InputError({folder}, "the folder has no files of data", "Check its path");
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace

std::vector<InputFile> list_files(const std::vector<std::string>& paths) {
  std::vector<InputFile> files;
  std::set<std::string> seen;
  for (const std::string& given : paths) {
    std::error_code error;  // a file that cannot be reached is reported when it is opened
    const bool folder = given != "-" && fs::is_directory(given, error);
    for (const std::string& path : folder ? files_under(given) : std::vector{given}) {
      const std::string real = fs::canonical(path, error).string();
      if (!seen.insert(error ? path : real).second) continue;
      const std::uint64_t size = fs::file_size(path, error);
      files.push_back({path, given, error ? 0 : size});
    }
  }
  return files;
}

}  // namespace bqworth::records
