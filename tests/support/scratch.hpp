// A temporary folder for the files that one test writes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bqworth::test {

class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string path(std::string_view name) const;
  // Returns the file's path. `name` may hold folders.
  std::string write(std::string_view name, std::string_view content) const;

 private:
  std::string folder_;
};

std::string content_of(const std::string& path);
// The path of a file of this repository, such as "models/denormalise.toml".
std::string repository_file(std::string_view name);
// The paths of the README and the pages in docs/.
std::vector<std::string> doc_pages();

}  // namespace bqworth::test
