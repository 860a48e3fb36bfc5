// A suite, a results file and a stand-in BigQuery, with an environment in which `measure` can
// reach nothing else.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/program.hpp"
#include "support/scratch.hpp"
#include "unit/measure/fake_bigquery.hpp"

namespace bqworth::test {

// Sets an environment variable for as long as it lives.
class Variable {
 public:
  Variable(std::string name, const std::string& value);
  ~Variable();
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;

 private:
  std::string name_;
  std::optional<std::string> before_;
};

// On demand in the US, at $6.25 a TiB.
inline constexpr double eighth_tib = 137438953472;
inline constexpr double eighth_tib_cost = 6.25 / 8;

struct Measured {
  int code = 0;
  Json report;
  std::string progress;
};

// At first the suite has two passes of the comparison c, whose variants a and b each bill an
// eighth of a TiB.
struct Bench {
  Bench();

  // `top` are keys of the suite, and `more` follows the variants a and b.
  void write_suite(const std::string& top, const std::string& more = "") const;
  // With a set-up that bills an eighth of a TiB, on which b depends, and a tear-down.
  void add_fixture();

  // With the results file, the stand-in as the endpoint, and waits of a millisecond.
  Words command(const Words& more) const;
  Measured measure(const Words& more) const;
  Measured with_budget(const std::string& amount, Words more = {}) const;
  std::vector<Json> records() const;  // without the header
  // The runs that `compare` finds of a variant.
  int runs_of(const std::string& variant) const;

  Scratch folder;
  FakeBigQuery bigquery;
  std::string suite = folder.path("suite.toml");
  std::string results = folder.path("runs.jsonl");
  Variable token{"BQWORTH_ACCESS_TOKEN", bigquery.token};
  Variable path{"PATH", folder.path("bin")};
};

// A variant whose SQL reads the table of its name, unless other SQL is given.
std::string variant_toml(const std::string& name, const std::string& sql = "");

}  // namespace bqworth::test
