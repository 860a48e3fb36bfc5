// Whether two variants return the same rows, as far as `measure` checked and recorded that.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/measure/measurement.hpp"
#include "analysis/runs/measurable.hpp"

namespace bqworth {

// The last check of one variant in a results file.
struct RowCheck {
  std::string file;
  std::string comparison;
  std::string variant;
  std::optional<RowDigest> rows;  // nothing if the check itself failed
  JobIndices runs;                // of that variant in that file, in order
};

using RowChecks = std::vector<RowCheck>;

// Ordered by how grave it is: of several checks, the gravest counts.
enum class RowMatch : std::uint8_t {
  no_checks,  // neither variant has one
  unchecked,  // they have no two checks that can be set against each other
  same,
  check_failed,
  different,
};

struct RowComparison {
  RowMatch match = RowMatch::no_checks;
  std::string base_count;  // the two row counts, given only where the rows differ
  std::string count;

  // Whether a difference in cost may be only that of another question.
  bool bars_verdict() const {
    return match == RowMatch::different || match == RowMatch::check_failed;
  }
};

// Only checks of one comparison in one file are set against each other, as data changes over time.
RowComparison compare_rows(const RowChecks& checks, const JobIndices& base, const JobIndices& runs);

// Nothing unless the checks show or leave open a difference.
std::optional<Note> row_note(const RowComparison& rows, const std::string& base_name,
                             const std::string& name);

}  // namespace bqworth
