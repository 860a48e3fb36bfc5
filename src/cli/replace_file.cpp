#include "cli/replace_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>

#include "cli/held_signals.hpp"
#include "core/error.hpp"

namespace bqworth {
namespace {

namespace fs = std::filesystem;

std::error_code write_to(const fs::path& path, const std::string& content,
                         const fs::file_status& like) {
  std::ofstream file(path, std::ios::binary);
  std::error_code unsupported;  // on some file systems
  if (file && fs::is_regular_file(like)) fs::permissions(path, like.permissions(), unsupported);
  if (file << content) file.close();
  if (file) return {};
  return {errno != 0 ? errno : EIO, std::generic_category()};
}

// A link's target is what is replaced.
std::error_code write_through_draft(const fs::path& path, const std::string& content,
                                    const fs::file_status& status) {
  const fs::path target = fs::exists(status) ? fs::canonical(path) : path;
  const fs::path draft = fmt::format("{}.{}.part", target.string(), getpid());
  const HeldSignals until_the_draft_is_gone;
  std::error_code error = write_to(draft, content, status);
  if (!error) fs::rename(draft, target, error);
  if (std::error_code absent; error) fs::remove(draft, absent);
  return error;
}

}  // namespace

void replace_file(const std::string& path, const std::string& content) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  // A device or a pipe cannot be replaced, only written to.
  const bool in_place = fs::exists(status) && !fs::is_regular_file(status);
  error = in_place ? write_to(path, content, status) : write_through_draft(path, content, status);
  if (!error) return;
  throw InputError({path}, "cannot be written: " + error.message(),
                   "Check the folder, its permissions and the free space");
}

}  // namespace bqworth
