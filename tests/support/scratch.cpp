#include "support/scratch.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace bqworth::test {

namespace fs = std::filesystem;

Scratch::Scratch() : folder_(fs::temp_directory_path() / "bqworth-test-XXXXXX") {
  if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot create " + folder_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::path(std::string_view name) const { return fs::path(folder_) / name; }

std::string Scratch::write(std::string_view name, std::string_view content) const {
  const fs::path file = path(name);
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

std::string content_of(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::string repository_file(std::string_view name) { return fs::path(BQWORTH_ROOT) / name; }

std::vector<std::string> doc_pages() {
  std::vector<std::string> pages{repository_file("README.md")};
  for (const auto& entry : std::filesystem::directory_iterator(repository_file("docs"))) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  return pages;
}

}  // namespace bqworth::test
