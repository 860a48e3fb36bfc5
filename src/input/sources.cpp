#include "input/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "core/text.hpp"
#include "input/jobs/records/fault.hpp"

namespace bqworth {
namespace {

namespace fs = std::filesystem;

// Pages and pictures, such as a README or a report, which are never data.
bool is_document(const fs::path& path) {
  constexpr std::array<std::string_view, 5> kinds{".md", ".html", ".xml", ".pdf", ".png"};
  return std::ranges::count(kinds, lower_case(path.extension().string())) > 0;
}

// dbt's target folder holds much else beside its results.
bool is_beside_dbt_results(const fs::path& path, const Sources& sources) {
  const auto has = [&](const char* name) { return sources.exists(path.parent_path() / name); };
  if (path.filename().string().starts_with("run_results") || !has("manifest.json")) return false;
  // Without results the manifest is read, for the message that it gives.
  return has("run_results.json") || (has("compiled") && path.filename() != "manifest.json");
}

// Whether a file or folder that is found inside a folder is no input.
bool is_passed_over(const fs::path& path, const Sources& sources) {
  return path.filename().string().starts_with('.') || is_document(path) ||
         is_beside_dbt_results(path, sources);
}

std::vector<std::string> files_under(const std::string& folder, const Sources& sources) {
  std::vector<std::string> paths;
  try {
    const fs::recursive_directory_iterator end;
    for (fs::recursive_directory_iterator entry(folder,
                                                fs::directory_options::follow_directory_symlink);
         entry != end; ++entry) {
      if (is_passed_over(entry->path(), sources)) {
        entry.disable_recursion_pending();
      } else if (!entry->is_directory()) {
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

std::string normal_path(const std::string& path) { return fs::path(path).lexically_normal(); }

}  // namespace

void Sources::add(const std::string& path, std::string content) {
  in_memory_[normal_path(path)] = std::move(content);
}

std::vector<std::string> Sources::in_memory_under(const std::string& folder) const {
  const std::string prefix = normal_path(folder + "/");
  std::vector<std::string> paths;
  for (auto file = in_memory_.lower_bound(prefix);
       file != in_memory_.end() && file->first.starts_with(prefix); ++file)
    paths.push_back(file->first);
  return paths;
}

bool Sources::exists(const std::string& path) const {
  std::error_code unreadable;  // which is reported when it is opened
  return in_memory_.contains(normal_path(path)) || !in_memory_under(path).empty() ||
         fs::exists(path, unreadable) || unreadable;
}

std::vector<InputFile> Sources::list(const std::vector<std::string>& paths) const {
  std::vector<InputFile> files;
  std::set<std::string> seen;
  for (const std::string& given : paths) {
    std::error_code error;  // a file that cannot be reached is reported when it is opened
    std::vector<std::string> found = in_memory_under(given);
    std::erase_if(found, [&, folder = normal_path(given + "/")](fs::path path) {
      while (path.native().size() > folder.size() && !is_passed_over(path, *this))
        path = path.parent_path();
      return path.native().size() > folder.size();
    });
    if (found.empty())
      found = given != "-" && fs::is_directory(given, error) ? files_under(given, *this)
                                                             : std::vector{given};
    for (const std::string& path : found) {
      const std::string real = fs::canonical(path, error).string();
      if (!seen.insert(error ? path : real).second) continue;
      const std::uint64_t size = fs::file_size(path, error);
      files.push_back({path, given, error ? 0 : size});
    }
  }
  return files;
}

std::unique_ptr<records::ByteSource> Sources::open(const std::string& path,
                                                   std::atomic<std::uint64_t>* bytes_read) {
  std::unique_ptr<std::istream> stream;
  if (const auto held = in_memory_.find(normal_path(path)); held != in_memory_.end()) {
    stream = std::make_unique<std::istringstream>(held->second);
  } else if (path != "-") {
    stream = std::make_unique<std::ifstream>(path, std::ios::binary);
  } else if (standard_input_ != nullptr) {
    stream = std::make_unique<std::istream>(standard_input_->rdbuf());
  } else {
    throw records::Fault("standard input cannot be used here", "Name a file");
  }
  auto source = records::as_utf8(std::move(stream), bytes_read);
  const std::scoped_lock lock(opening_);
  opened_.push_back(path);
  return source;
}

std::string Sources::text(const std::string& path, const Origin& named_at) {
  constexpr std::size_t most_mib = 16;
  try {
    const auto source = open(path);
    std::string text;
    std::string block(std::size_t{1} << 14, '\0');
    while (const std::size_t count = source->read(block)) {
      text.append(block, 0, count);
      if (text.size() > most_mib << 20) {
        throw records::Fault(fmt::format("the file is over {} MiB", most_mib),
                             "Check that it is the file you meant");
      }
    }
    return text;
  } catch (const records::Fault& fault) {
    throw InputError(named_at, fmt::format("{}: {}", path, fault.what()), fault.fix());
  }
}

}  // namespace bqworth
