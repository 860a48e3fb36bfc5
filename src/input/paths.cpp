#include "input/paths.hpp"

#include <filesystem>

namespace bqworth {

std::string path_named_by(const Setting& setting) {
  if (setting.origin.line == 0) return setting.value();
  return std::filesystem::path(setting.origin.source).parent_path() / setting.value();
}

std::string existing_path_named_by(const Setting& setting, const Sources& sources) {
  std::string path = path_named_by(setting);
  if (!sources.exists(path)) {
    setting.refuse("is not there", "Give its path relative to the file that names it");
  }
  return path;
}

std::string stem_of(const std::string& path) { return std::filesystem::path(path).stem(); }

}  // namespace bqworth
