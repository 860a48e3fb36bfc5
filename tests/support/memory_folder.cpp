#include "support/memory_folder.hpp"

#include <fmt/core.h>

namespace bqworth::test {
namespace {

// Of all folders, by path.
std::map<std::string, std::string>& files_in_memory() {
  static std::map<std::string, std::string> files;
  return files;
}

}  // namespace

MemoryFolder::MemoryFolder() : folder_(fmt::format("/memory/{}/", static_cast<void*>(this))) {}

MemoryFolder::~MemoryFolder() {
  std::erase_if(files_in_memory(),
                [&](const auto& file) { return file.first.starts_with(folder_); });
}

std::string MemoryFolder::write(std::string_view name, std::string_view content) const {
  files_in_memory()[path(name)] = content;
  return path(name);
}

void MemoryFolder::add_all_to(Sources& sources) {
  for (const auto& [path, content] : files_in_memory()) sources.add(path, content);
}

}  // namespace bqworth::test
