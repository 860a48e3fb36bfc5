// What one run of an item's job uses: typed, measured, fitted, or relative to another job.
#pragma once

#include <string>

#include "analysis/decide/evidence.hpp"

namespace bqworth {

struct JobUsage {
  Usage usage;
  // The key that would give each meter, should it be unknown.
  std::string bytes_gap;
  std::string slots_gap;
  std::string elapsed_gap;
  bool raised_to_minimum = false;  // its typed bytes are fewer than BigQuery bills
  bool hidden_by_minimum = false;  // its bytes are unknown, as only the minimum billed is given
};

JobUsage usage_of(const JobFigures& job, const Evidence& evidence, Graph& graph);

}  // namespace bqworth
