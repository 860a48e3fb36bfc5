#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "render/ruler.hpp"
#include "report/totals.hpp"
#include "support/models.hpp"
#include "support/noise.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace bqworth::test {
namespace {

double amount_in(std::string text) {
  std::erase_if(text, [](char letter) { return letter == '$' || letter == ','; });
  return std::stod(text);
}

}  // namespace

TEST_CASE("lines add up to their total as they are shown") {
  const MoneyText dollars;
  const ShownSum thirds = shown_sum({Money(10.0 / 3), Money(10.0 / 3), Money(10.0 / 3)}, dollars);
  CHECK(thirds.lines == Words{"$3.34", "$3.33", "$3.33"});
  CHECK(thirds.total == "$10.00");
  CHECK(shown_sum({Money(2210.404), Money(0.0000596)}, dollars).lines ==
        Words{"$2,210.40", "$0.0000596"});
  CHECK(shown_sum({Money(1), Money(unknown)}, dollars).total == "unknown");

  Noise noise(3);
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<Money> lines(7);
    const double size = noise.around(10, 4);
    for (Money& line : lines)
      line = Money(size * (0.2 + noise.uniform()) * (noise.uniform() < 0.2 ? -1 : 1));
    const ShownSum shown = shown_sum(lines, dollars);
    double sum = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      sum += amount_in(shown.lines[i]);
      REQUIRE(amount_in(shown.lines[i]) == near(lines[i].count(), 0.06));
    }
    REQUIRE(std::abs(sum - amount_in(shown.total)) < 1e-9 * size);
  }
}

TEST_CASE("Markdown fits a comment, and says what it left out") {
  std::string runs = "comparison,variant,billed_bytes\n";
  for (int i = 0; i < 400; ++i)
    runs +=
        fmt::format("{0}{1},a,1\n{0}{1},{2},2\n", std::string(300, '<'), i, std::string(900, '&'));
  const std::string text =
      run_program({"compare", "-", "--scenario", "on-demand", "--format", "markdown"}, runs).out;
  CHECK(text.size() < 65'400);
  CHECK(text.size() > 50'000);
  CHECK(contains(text, "**Left out to fit a comment:**"));
  CHECK(contains(text, "$6.25 per TiB"));
  CHECK(!contains(run_program({"decide", "-", "--format", "markdown"}, wide_table()).out,
                  "Left out"));
}

TEST_CASE("Markdown shows one table, and folds the others") {
  const std::string text =
      run_program({"decide", "-", "--cash-flow", "--format", "markdown"}, migration()).out;
  const std::size_t rule = text.find("|---");
  CHECK(text.find("\n|--", text.find('\n', rule)) > text.find("<details>"));
  CHECK(text.find("Saving month by month") > text.find("<details>"));
}

TEST_CASE("CSV has a row for each scenario and option, with every digit") {
  std::istringstream lines(run_program({"decide", "-", "--format", "csv"}, migration()).out);
  std::string line;
  std::getline(lines, line);
  CHECK(line.starts_with("scenario,currency,option,best,monthly_cost,monthly_cost_low,"));
  std::getline(lines, line);
  CHECK(line.starts_with("on-demand,USD,old,false,2500,2500,2500,0,,"));
  CHECK_CONTAINS(line, "seed 1. bqworth ");
  std::getline(lines, line);
  CHECK(line.starts_with(
      "on-demand,USD,new,true,2000,2000,2000,2000,4000,4000,4000,1,above,133.3333333333333"));
}

TEST_CASE("a name that a spreadsheet would run is marked as text in CSV") {
  for (const std::string name : {"=1+1", "+A1", "-A1", "@SUM(A1)"}) {
    CHECK_CONTAINS(
        run_program({"compare", "-", "--format", "csv"}, "variant,slot_ms\n" + name + ",1\n").out,
        ",'" + name + ",");
  }
}

TEST_CASE("no format shows a query or an address that the user did not group by") {
  const std::string job =
      R"({"job_id":"j","name":"n","slot_ms":5,"billed_bytes":5,"start_ms":1767600000000,)"
      R"("end_ms":1767700000000,"query":"SELECT secret","user_email":"secret@example.com"})";
  const Scratch scratch;
  const std::string file = scratch.write("jobs.jsonl", job);
  for (const Words& command :
       {Words{"bill", file}, {"plan", file}, {"compare", file}, {"diff", file, file}}) {
    for (const char* format : {"text", "markdown", "json", "csv", "html", "junit"}) {
      Words words = command;
      words.insert(words.end(), {"--details", "--draws", "100", "--format", format});
      const Printed printed = run_program(words);
      CHECK(printed.code == 0);
      CHECK(!contains(printed.out, "secret"));
    }
  }
}

TEST_CASE("asking for one format does not change another") {
  const Scratch scratch;
  const std::string model = replaced(wide_table(), "900", "300 to 900");
  for (const char* format : {"json", "text"}) {
    CHECK(run_program({"decide", "-", "--draws", "500", "--format", format}, model).out ==
          run_program({"decide", "-", "--draws", "500", "--format", format, "--output",
                       scratch.path("r.html"), "--output", scratch.path("r.xlsx")},
                      model)
              .out);
  }
}

TEST_CASE("a workbook is not sent to a terminal") {
  CHECK_CONTAINS(run_program({"scenarios", "--format", "xlsx"}, "", {.screen = true}).err,
                 "--output report.xlsx");
  CHECK(run_program({"scenarios", "--format", "xlsx"}).out.starts_with("PK"));
}

TEST_CASE("the terminal shows where an option pays beside today's volume") {
  // The scale runs to 400 in 40 steps, so the break-even of 133 is at step 13.
  CHECK_CONTAINS(run_program({"decide", "-", "--scenario", "on-demand"}, migration()).out,
                 "on-demand  ·············███████████████████████████│  new above 133");
}

TEST_CASE("an axis has round ticks that hold its values") {
  const auto ticks = [](Axis::Scale scale, std::vector<double> values) {
    const Ruler ruler({"", figure, scale}, std::move(values), Ruler::Ends::round, 6);
    Words labels;
    for (const Ruler::Tick& tick : ruler.ticks()) labels.push_back(tick.label);
    return labels;
  };
  CHECK(ticks(Axis::Scale::linear, {-0.3, 1.7, infinity, unknown}) ==
        Words{"-0.5", "0", "0.5", "1", "1.5", "2"});
  CHECK(ticks(Axis::Scale::logarithmic, {0, 1, 10'000}) ==
        Words{"1", "10", "100", "1,000", "10,000"});
  CHECK(ticks(Axis::Scale::clock, {0, 86'400}) ==
        Words{"01 Jan", "06:00", "12:00", "18:00", "02 Jan"});
}

}  // namespace bqworth::test
