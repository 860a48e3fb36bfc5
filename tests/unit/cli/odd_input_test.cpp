// Input that nests without end, and names that are not UTF-8.
#include <nlohmann/json.hpp>

#include "support/models.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace bqworth::test {
namespace {

std::string many_times(std::string_view part, int times = 100'000) {
  std::string text;
  while (times-- > 0) text += part;
  return text;
}

}  // namespace

TEST_CASE("very deep TOML is refused with its line, in any file") {
  const Scratch scratch;
  const std::string runs = scratch.write("runs.csv", "variant,slot_ms\na,1\n");
  const std::string key = many_times("a.") + "a";
  for (const std::string& line :
       {key + " = 1", "[" + key + "]", "[[" + key + "]]", many_times("'#' . ") + "a = 1",
        "a = " + many_times("["), "a = " + many_times("{a = "),
        R"(a = { b = """x"""", c = '\', )" + key + " = 1 }"}) {
    const std::string file = scratch.write("deep.toml", "# it's deep\n" + line);
    for (const Words& words : {Words{"decide", file}, Words{"scenarios", "--scenario", file},
                               Words{"diff", runs, runs, "--volume", file}})
      CHECK_CONTAINS(refusal(words), "deep.toml:2: this nests over 32 levels deep");
  }
}

TEST_CASE("a very deep key or value on the command line is refused") {
  const std::string key = "workload." + many_times("a.") + "a";
  for (const Words& more :
       {Words{"--set", key + "=1"}, Words{"--sweep", key + "=1..2"},
        Words{"--set", "storage." + key + "=1"}, Words{"--set", "workload={" + key + "=1}"}})
    CHECK_CONTAINS(refusal({"decide", "-", more[0], more[1]}, wide_table()),
                   "nests over 32 levels");
}

TEST_CASE("dots and brackets in strings and comments are no nesting") {
  const std::string name = many_times(".[{", 40);
  const std::string model = "# " + name + "\n" + replaced(wide_table(), "wide table", name);
  CHECK(proposal(model)["name"].text() == name);
}

TEST_CASE("every format is UTF-8, whatever the bytes of a file name, an argument or a cell") {
  const Scratch scratch;
  const std::string bad = "caf\xE9 \xC0\xAF \xED\xA0\x80 \xF0\x9F";
  const std::string model = scratch.write(bad + ".toml", wide_table());
  const std::string runs = scratch.write(bad + ".csv", "variant,slot_ms\na,1\nb,2\n");
  for (const char* format : {"text", "markdown", "json", "csv", "html", "junit"}) {
    for (Words words : {Words{"decide", model, "--set", "option.2.name=" + bad},
                        Words{"compare", runs, "--scenario",
                              scratch.write(bad + "2.toml", "extends = 'enterprise'")}}) {
      words.insert(words.end(), {"--format", format, "--details"});
      const Printed printed = run_program(words);
      CHECK_CONTAINS(printed.out, "caf\uFFFD ");
      CHECK_NOTHROW(nlohmann::json(printed.out).dump());  // which throws unless it is UTF-8
    }
  }
  CHECK_NOTHROW(nlohmann::json(refusal({"decide", bad})).dump());
}

}  // namespace bqworth::test
