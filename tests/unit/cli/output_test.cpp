#include <filesystem>
#include <sstream>

#include "render/columns.hpp"
#include "report/figures.hpp"
#include "support/models.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace bqworth::test {

TEST_CASE("figures keep three digits, and small amounts keep theirs") {
  const MoneyText dollars;
  CHECK(dollars(Money(0.0000596046)) == "$0.0000596");
  CHECK(dollars(Money(-1234567.8)) == "-$1,234,568");
  CHECK(dollars(Money(0.5)) == "$0.50");
  CHECK(dollars(Money(unknown)) == "unknown");
  CHECK(figure(8.9228) == "8.92");
  CHECK(figure(999.96) == "1,000");
  CHECK(chance(0.99999) == "over 99%");
  CHECK(span_of("4.5 GiB", "6 GiB") == "4.5 to 6 GiB");
}

TEST_CASE("text fits 100 columns, whatever the names") {
  const std::string name = std::string(150, 'x') + " 幅の広い名前 " + std::string(40, 'y');
  const std::string model =
      replaced(replaced(wide_table(), "wide table", name), "900", "30000 to 9000000000");
  const std::string runs = "variant,slot_ms\n" + name + ",5\n" + name + ",9\nb,700000000000\nb,8\n";
  for (const Printed& printed :
       {run_program({"decide", "-", "--details"}, model), run_program({"compare", "-"}, runs),
        run_program({"scenarios", "--details"}), run_program({"--help"}),
        run_program({"compare", "--help"}), run_program({"decide", "--help"})}) {
    CHECK(printed.code == 0);
    std::istringstream lines(printed.out);
    for (std::string line; std::getline(lines, line);) CHECK(width_of(line) <= 100);
  }
  CHECK(width_of("幅a×") == 4);
}

TEST_CASE("colour goes only to a terminal, and never into a file") {
  const Scratch scratch;
  CHECK(!contains(run_program({"decide", "-"}, wide_table()).out, "\x1b"));
  CHECK(contains(
      run_program({"decide", "-", "--output", scratch.path("r.txt")}, wide_table(), {true, false})
          .out,
      "\x1b["));
  CHECK(content_of(scratch.path("r.txt")) == run_program({"decide", "-"}, wide_table()).out);
}

TEST_CASE("names from files stay text in every format") {
  const std::string name = "<b>|*x*[a](b)\x1b[2J\\";
  const std::string runs = "variant,slot_ms\na,1\n" + name + ",2\n";
  CHECK(ask({"compare", "-"}, runs)["comparisons.0.variants.1.name"].text() == name);
  CHECK(!contains(run_program({"compare", "-"}, runs).out, "\x1b"));
  CHECK_CONTAINS(run_program({"compare", "-", "--format", "markdown"}, runs).out,
                 R"(| &lt;b&gt;\|\*x\*\[a\](b) \[2J\\ |)");
}

TEST_CASE("the output is the same at any thread count, and differs with the seed") {
  const std::string model = replaced(wide_table(), "900", "300 to 900");
  const auto low = [&](const char* seed) {
    return proposal(model, "enterprise", {"--seed", seed})["monthly_cost.low"].number();
  };
  CHECK(run_program({"decide", "-", "--format", "json", "--threads", "1"}, model).out ==
        run_program({"decide", "-", "--format", "json", "--threads", "3"}, model).out);
  CHECK(low("1") != low("2"));
  CHECK(low("1") == near(low("2"), 0.02));
}

TEST_CASE("--output writes each format, and keeps the old file when the run fails") {
  const Scratch scratch;
  const Words words{
      "decide", "-", "--output", scratch.path("r.md"), "--output", scratch.path("r.json")};
  CHECK(run_program(words, wide_table()).code == 0);
  CHECK(content_of(scratch.path("r.md")).starts_with("## "));
  refusal(words, "nonsense");
  CHECK(Json(content_of(scratch.path("r.json")))["schema"].number() == 1);
}

TEST_CASE("--output never replaces an input, and a failed write is an error") {
  const Scratch scratch;
  const std::string jobs = scratch.write("jobs.json", R"([{"variant": "a", "slot_ms": 1}])");
  CHECK_CONTAINS(refusal({"compare", jobs, "--output", jobs}), "is one of the inputs");
  CHECK_CONTAINS(content_of(jobs), "slot_ms\": 1");
  std::filesystem::create_directory(scratch.path("taken.md"));
  CHECK_CONTAINS(refusal({"compare", jobs, "--output", scratch.path("taken.md")}),
                 "cannot be written");
}

TEST_CASE("bad usage names the fix") {
  CHECK_CONTAINS(refusal({"decied"}), "Did you mean \"decide\"?");
  CHECK_CONTAINS(refusal({"decide", "-", "--sceanrio", "x"}), "Did you mean \"--scenario\"?");
  CHECK_CONTAINS(refusal({"decide", "-", "--draws", "1e12"}), "from 100 to 20,000,000");
  CHECK_CONTAINS(refusal({"decide", "-", "--confidence", "95"}), "Write \"95%\"");
  CHECK_CONTAINS(refusal({"decide", "-", "--format", "pdf"}), "Use text, markdown");
  CHECK_CONTAINS(refusal({"decide", "no-such-file.toml"}), "no-such-file.toml");
}

TEST_CASE("every command's help shows an example") {
  for (const std::string command : {"decide", "compare", "init", "scenarios"}) {
    CHECK_CONTAINS(run_program({command, "--help"}).out, "Example:\n  bqworth ");
  }
}

}  // namespace bqworth::test
