// Sorts a table's jobs into comparisons and variants, the base first.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/runs/sample.hpp"

namespace bqworth {

// The variants that are set against each other, with their runs.
struct ComparisonRuns {
  std::string comparison;  // empty when the jobs are not split
  std::vector<NamedRuns> variants;
};

struct LineUp {
  std::vector<ComparisonRuns> comparisons;
  RunAccount account;
  Notes notes;
};

LineUp line_up(const JobTable& jobs, const JobNames& names, const std::optional<std::string>& base);

// "variant", or "comparison/variant".
std::string variant_label(const std::string& comparison, const std::string& variant);

}  // namespace bqworth
