// What docs/architecture.md forbids: includes that go upwards, and work in the wrong layer.
#include <algorithm>
#include <filesystem>
#include <regex>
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

// No line of code in these folders may match. Comments are free.
void forbid(const Words& folders, const std::string& pattern, const Words& but_in = {}) {
  const std::regex forbidden(pattern);
  for (const std::string& folder : folders) {
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(repository_file("src/" + folder))) {
      const std::string path = file.path();
      const auto is_it = [&](const std::string& name) { return path.ends_with(name); };
      if (!path.ends_with("pp") || std::ranges::any_of(but_in, is_it)) continue;
      const std::string code = std::regex_replace(content_of(path), std::regex("// .*"), "");
      std::smatch found;
      std::regex_search(code, found, forbidden);
      INFO(path, " has ", found.str());
      CHECK(found.empty());
    }
  }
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

TEST_CASE("the engine and what it calls name no flags") {
  forbid({"core", "stats", "pricing", "analysis", "engine"}, R"("[^"\n]*--[a-z])");
}

TEST_CASE("reports and commands run no analysis") {
  forbid({"report", "cli"},
         R"(\b(Simulator|Graph|Rates|Pool)\b|\b(replay|read_jobs|load_scenarios)\()");
}

TEST_CASE("only pricing knows an edition's limits or the rate for training") {
  forbid({"analysis", "input", "engine", "bigquery", "report", "cli"},
         "Rate::standard|create_model|CREATE.MODEL");
}

TEST_CASE("only Sources opens an input") {
  // The journal of `measure` is an output that is continued, and a workbook is read back whole.
  forbid(layers(), "ifstream|fopen",
         {"input/sources.cpp", "results/journal.cpp", "render/xlsx.cpp"});
}

}  // namespace bqworth::test
