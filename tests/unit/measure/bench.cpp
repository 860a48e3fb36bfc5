#include "unit/measure/bench.hpp"

#include <cstdlib>
#include <sstream>

namespace bqworth::test {

Variable::Variable(std::string name, const std::string& value) : name_(std::move(name)) {
  if (const char* before = std::getenv(name_.c_str())) before_ = before;
  setenv(name_.c_str(), value.c_str(), 1);
}

Variable::~Variable() {
  if (before_) {
    setenv(name_.c_str(), before_->c_str(), 1);
  } else {
    unsetenv(name_.c_str());
  }
}

std::string variant_toml(const std::string& name, const std::string& sql) {
  return "[[comparison.variant]]\nname = '" + name + "'\nsql = '''" +
         (sql.empty() ? "SELECT x FROM shop." + name : sql) + "'''\n";
}

Bench::Bench() {
  write_suite("repetitions = 2");
  bigquery.queries["shop.a"].billed = eighth_tib;
  bigquery.queries["shop.b"].billed = eighth_tib;
}

void Bench::write_suite(const std::string& top, const std::string& more) const {
  folder.write("suite.toml", "project = 'p'\n" + top + "\n[[comparison]]\nname = 'c'\n" +
                                 variant_toml("a") + variant_toml("b") + more);
}

void Bench::add_fixture() {
  write_suite(
      "repetitions = 2\nsetup = 'CREATE TABLE f AS SELECT x FROM shop.source'\n"
      "teardown = 'DROP TABLE f'");
  bigquery.queries["shop.source"].billed = eighth_tib;
  bigquery.queries["shop.b"].needs_fixture = true;
}

Words Bench::command(const Words& more) const {
  Words words{"measure",    suite,          "--results", results,
              "--endpoint", bigquery.url(), "--backoff", "1 ms"};
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

Measured Bench::measure(const Words& more) const {
  Words words = command(more);
  words.insert(words.end(), {"--format", "json"});
  const Printed printed = run_program(words);
  if (printed.out.empty()) throw std::runtime_error(printed.err);
  return {printed.code, Json(printed.out), printed.err};
}

Measured Bench::with_budget(const std::string& amount, Words more) const {
  more.insert(more.end(), {"--budget", amount});
  return measure(more);
}

std::vector<Json> Bench::records() const {
  std::istringstream lines(content_of(results));
  std::vector<Json> found;
  std::string line;
  for (std::getline(lines, line); std::getline(lines, line);) found.emplace_back(line);
  return found;
}

int Bench::runs_of(const std::string& variant) const {
  const Json compared = ask({"compare", results, "--draws", "100"});
  return static_cast<int>(compared["comparisons.0.variants"].named(variant)["runs"].number());
}

}  // namespace bqworth::test
