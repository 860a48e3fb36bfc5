// A report that cannot be delivered leaves no part behind, and never exits as if it had been.
#include <fmt/core.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "support/models.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace bqworth::test {
namespace {

// A folder with a model, and an old report in out/.
class OldReport {
 public:
  OldReport() {
    scratch_.write("model.toml", wide_table());
    scratch_.write("out/report.json", "old");
  }

  // Runs shell commands there, in which `decide` is the real program. Returns what they print.
  std::string shell(std::string_view commands) const {
    const std::string script = scratch_.write(
        "script",
        fmt::format("cd '{}'\ndecide() {{ exec env --default-signal '{}' decide \"$@\"; }}\n{}\n",
                    scratch_.path(""), BQWORTH_PROGRAM, commands));
    REQUIRE(std::system(fmt::format("bash '{0}' > '{0}.out' 2>&1", script).c_str()) == 0);
    return content_of(script + ".out");
  }

  std::string report() const { return content_of(scratch_.path("out/report.json")); }
  auto files() const {
    return std::distance(std::filesystem::directory_iterator(scratch_.path("out")), {});
  }

 private:
  Scratch scratch_;
};

}  // namespace

TEST_CASE("a write that runs out of room keeps the old report and exits with 2") {
  const OldReport folder;
  const std::string printed =
      folder.shell("(ulimit -f 1; decide model.toml --output out/report.json); echo exit $?");
  CHECK_CONTAINS(printed, "out/report.json: cannot be written: File too large");
  CHECK(printed.ends_with("exit 2\n"));
  CHECK(folder.report() == "old");
  CHECK(folder.files() == 1);
}

TEST_CASE("--output keeps the file on standard input") {
  const OldReport folder;
  CHECK_CONTAINS(
      folder.shell("(decide - --output out/report.json < out/report.json); echo exit $?"),
      "is one of the inputs. Write the report to another file.\nexit 2");
  CHECK(folder.report() == "old");
}

// A sanitizer cannot start under a limit on address space.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE("running out of memory says so, and keeps the old report") {
  const OldReport folder;
  // Each of five million values takes about a hundred bytes once it is parsed.
  const std::string printed = folder.shell(
      "(echo 'a = ['; yes 1, 2> /dev/null | head -n 5000000; echo ']') > model.toml\n"
      "(ulimit -v 150000; decide model.toml --output out/report.json); echo exit $?");
  CHECK_CONTAINS(printed, "bqworth: out of memory. Give it more, or ask for less");
  CHECK(printed.ends_with("exit 2\n"));
  CHECK(folder.report() == "old");
}
#endif

TEST_CASE("a full device exits with 2") {
  for (const std::string where : {"> /dev/full", "--format json --output /dev/full"}) {
    const std::string printed =
        OldReport().shell(fmt::format("(decide model.toml {}); echo exit $?", where));
    CHECK_CONTAINS(printed, "be written");
    CHECK(printed.ends_with("exit 2\n"));
  }
}

TEST_CASE("a closed pipe ends the run by SIGPIPE, after the files are complete") {
  const OldReport folder;
  CHECK(folder.shell("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-\n"
                     "(decide model.toml --output out/report.json >&4); echo exit $?") ==
        fmt::format("exit {}\n", 128 + SIGPIPE));
  CHECK(Json(folder.report())["command"].text() == "decide");
  CHECK(folder.files() == 1);
}

TEST_CASE("a signal before the report is ready keeps the old one") {
  for (const int signal : {SIGINT, SIGTERM}) {
    const OldReport folder;
    // The write ends only when the program is reading.
    CHECK(folder
              .shell(fmt::format("mkfifo pipe; decide - --output out/report.json < pipe &\n"
                                 "exec 3>pipe; printf '%200000s' '' >&3\n"
                                 "kill -{} $!; wait $!; echo exit $?",
                                 signal))
              .ends_with(fmt::format("exit {}\n", 128 + signal)));
    CHECK(folder.report() == "old");
    CHECK(folder.files() == 1);
  }
}

TEST_CASE("a signal during the write takes effect once the draft is gone") {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const OldReport folder;
    // A pipe under the draft's name holds the program in the middle of a long report.
    const std::string printed = folder.shell(fmt::format(
        "mkfifo start\n"
        "(read < start; decide model.toml --sweep workload.queries=1..9:500 --draws 100 \\\n"
        "  --output out/report.json > /dev/null) &\n"
        "mkfifo out/report.json.$!.part; echo > start; exec 3< out/report.json.$!.part\n"
        "kill -{} $!; cat <&3 > written; wait $!; echo exit $?; tail -n 1 written",
        signal));
    CHECK(printed.ends_with(fmt::format("exit {}\n}}\n", 128 + signal)));
    CHECK(folder.files() == 1);
  }
}

}  // namespace bqworth::test
