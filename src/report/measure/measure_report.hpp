// The report of `measure`.
#pragma once

#include <string>
#include <vector>

#include "analysis/measure/measurement.hpp"
#include "report/report.hpp"

namespace bqworth {

Report measure_report(const Measurement& measurement, const PriceList& prices);

// The runs wanted and done, and what all that is left would cost on demand.
struct Outstanding {
  std::size_t runs = 0;
  std::size_t runs_done = 0;
  std::size_t jobs = 0;
  std::size_t jobs_unknown = 0;  // of which no dry run gave the bytes
  Money cost{0};                 // of the others
  bool may_be_more = false;
  bool may_be_less = false;

  explicit Outstanding(const Measurement& measurement);
};

// "join order / small first", "the check of join order / small first" or "set-up 1".
std::string item_title(const Measurement::Item& item);

Finding measure_finding(const Measurement& measurement);
// One for each comparison whose rows were to be checked.
std::vector<Check> row_checks(const Measurement& measurement);
Notes measure_notes(const Measurement& measurement);

}  // namespace bqworth
