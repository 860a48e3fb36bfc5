#include "cli/replace_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>

#include "core/error.hpp"

namespace bqworth {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_to_write(const std::string& path, const std::error_code& error) {
  throw InputError({path}, "cannot be written: " + error.message(),
                   "Check the folder, its permissions and the free space");
}

}  // namespace

void replace_file(const std::string& path, const std::string& content) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  // A device or a pipe cannot be replaced, only written to. A link's target is what is replaced.
  const bool in_place = fs::exists(status) && !fs::is_regular_file(status);
  const fs::path target = fs::is_regular_file(status) ? fs::canonical(path) : fs::path(path);
  const fs::path draft = in_place ? path : fmt::format("{}.{}.part", target.string(), getpid());

  std::ofstream file(draft, std::ios::binary);
  if (fs::is_regular_file(status)) fs::permissions(draft, status.permissions(), error);
  file << content;
  file.close();
  error.assign(file ? 0 : errno, std::generic_category());
  if (!error && !in_place) fs::rename(draft, target, error);
  if (!error) return;
  std::error_code ignored;
  if (!in_place) fs::remove(draft, ignored);
  refuse_to_write(path, error);
}

}  // namespace bqworth
