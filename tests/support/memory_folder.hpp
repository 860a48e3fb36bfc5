// A folder of files in memory. While it lasts, `run_program` can read them.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "input/sources.hpp"

namespace bqworth::test {

class MemoryFolder {
 public:
  MemoryFolder();
  ~MemoryFolder();
  MemoryFolder(const MemoryFolder&) = delete;
  MemoryFolder& operator=(const MemoryFolder&) = delete;

  std::string path(std::string_view name) const { return folder_ + std::string(name); }
  // Returns the file's path. `name` may hold folders.
  std::string write(std::string_view name, std::string_view content) const;

  static void add_all_to(Sources& sources);

 private:
  std::string folder_;
};

}  // namespace bqworth::test
