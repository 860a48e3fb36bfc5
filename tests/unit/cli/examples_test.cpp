// The reports in reports/ and the output shown in the docs are today's. Setting BQWORTH_UPDATE
// rewrites them.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "input/builtin.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace bqworth::test {
namespace {

namespace fs = std::filesystem;

void check_current(const std::string& path, const std::string& expected) {
  if (std::getenv("BQWORTH_UPDATE") != nullptr) std::ofstream(path) << expected;
  INFO(path, " is stale: run BQWORTH_UPDATE=1 scripts/test");
  CHECK((content_of(path) == expected));
}

std::string output_of(const std::string& command_line) {
  std::istringstream line(command_line);
  Words words;
  for (std::string word; line >> std::quoted(word, '\'');) {
    words.push_back(word.starts_with("models/") ? repository_file(word) : word);
  }
  const Printed printed = run_program(words);
  return printed.out + printed.err;
}

// A console block holds one command, after "$ bqworth ", and then all that it prints.
std::string with_fresh_output(const std::string& page) {
  constexpr std::string_view opening = "```console\n$ bqworth ";
  std::string fresh;
  std::size_t done = 0;
  for (auto at = page.find(opening); at != std::string::npos; at = page.find(opening, done)) {
    const std::size_t command = at + opening.size();
    const std::size_t output = page.find('\n', command) + 1;
    fresh.append(page, done, output - done)
        .append(output_of(page.substr(command, output - command)));
    done = page.find("```", output);
  }
  return fresh.append(page, done);
}

}  // namespace

TEST_CASE("each model in models/ has a current report") {
  for (const auto& entry : fs::directory_iterator(repository_file("models"))) {
    if (entry.path().extension() != ".toml") continue;
    const Printed printed = run_program({"decide", entry.path(), "--format", "markdown"});
    CHECK(printed.err.empty());
    check_current(repository_file("reports/" + entry.path().stem().string() + ".md"), printed.out);
  }
}

TEST_CASE("the output that the docs show is what the program prints") {
  for (const std::string& page : doc_pages())
    check_current(page, with_fresh_output(content_of(page)));
}

TEST_CASE("every template runs as it is printed") {
  for (const BuiltinFile& file : builtin_templates()) {
    const std::string model = run_program({"init", std::string(file.name)}).out;
    CHECK(ask({"decide", "-"}, model)["scenarios.0.options"].size() >= 2);
    CHECK_CONTAINS(run_program({"init"}).out, file.name);
  }
}

}  // namespace bqworth::test
