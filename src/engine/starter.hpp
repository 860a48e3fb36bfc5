// The question of `init`: which options should a first model of these jobs have?
#pragma once

#include "analysis/runs/grouping.hpp"
#include "engine/request_parts.hpp"

namespace bqworth {

struct StarterRequest {
  JobChoice jobs;
  Grouping grouping = {};
  std::optional<std::string> base = {};  // today's state; else the first variant seen
};

struct StarterResult {
  struct Option {
    std::string variant;
    std::size_t runs = 0;
    std::vector<std::string> refreshes = {};  // the variants that rebuild its table
  };

  StarterRequest request;
  std::string comparison;       // the first in the files, which the options are from
  std::size_t comparisons = 0;  // how many the files have
  std::vector<Option> options = {};
};

// Each variant is an option. One that is named like a rebuild is instead the refresh of the option
// that it is named after, else of the last.
StarterResult answer(const StarterRequest& request, Sources& sources);

}  // namespace bqworth
