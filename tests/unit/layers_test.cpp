// The folders of src/ include only downwards.
#include <algorithm>
#include <filesystem>
#include <sstream>

#include "support/program.hpp"
#include "support/scratch.hpp"

namespace bqworth::test {
namespace {

// The word after `opening`, on each line of the file that starts with it.
Words words_after(const std::string& path, std::string_view opening) {
  Words words;
  std::istringstream lines(content_of(path));
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(opening)) continue;
    line.erase(0, opening.size());
    words.push_back(line.substr(0, line.find_first_of(" )/\"")));
  }
  return words;
}

// The lowest first.
Words layers() { return words_after(repository_file("src/CMakeLists.txt"), "bqworth_layer("); }

void check_includes(const std::string& folder, const Words& allowed) {
  std::size_t includes = 0;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(repository_file("src/" + folder))) {
    if (!file.is_regular_file()) continue;
    for (const std::string& included : words_after(file.path(), "#include \"")) {
      INFO(file.path().string(), " includes ", included);
      CHECK(std::ranges::count(allowed, included) == 1);
      ++includes;
    }
  }
  CHECK(includes > 0);
}

}  // namespace

TEST_CASE("every folder of src/ is a layer") {
  for (const auto& entry : std::filesystem::directory_iterator(repository_file("src"))) {
    const std::string name = entry.path().filename();
    INFO(name);
    if (entry.is_directory()) CHECK(std::ranges::count(layers(), name) == 1);
  }
}

TEST_CASE("a layer includes only itself and those below it") {
  Words so_far;
  for (const std::string& layer : layers()) {
    so_far.push_back(layer);
    check_includes(layer, so_far);
  }
}

TEST_CASE("render knows only reports") { check_includes("render", {"core", "report", "render"}); }

}  // namespace bqworth::test
