#include "cli/protected_files.hpp"

#include <algorithm>
#include <filesystem>

#include "input/sources.hpp"

namespace bqworth {
namespace {

namespace fs = std::filesystem;

// Where a file that does not exist yet would be made. A link to it is followed.
fs::path future_place(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int links = 0; links < most_links && fs::is_symlink(path, error); ++links)
    path = path.parent_path() / fs::read_symlink(path);
  const fs::path place = fs::weakly_canonical(fs::absolute(path), error);
  return error ? path : place;
}

}  // namespace

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code absent;
  if (!fs::exists(a, absent)) return !b.empty() && future_place(a) == future_place(b);
  return fs::is_regular_file(a, absent) && fs::equivalent(a, b, absent);
}

bool is_input(const std::string& path, const std::vector<std::string>& inputs) {
  const auto is_it = [&](const std::string& input) { return is_same_file(path, input); };
  if (std::error_code absent; !fs::exists(path, absent)) return false;
  return is_it("/dev/stdin") ||
         std::ranges::any_of(Sources().list(inputs), is_it, &InputFile::path);
}

}  // namespace bqworth
