// A model to start from, for the variants that some job files hold.
#pragma once

#include <string>
#include <vector>

#include "analysis/compare/line_up.hpp"

namespace bqworth {

struct StarterRequest {
  std::string title;
  std::vector<std::string> paths;
  std::vector<std::string> columns;  // as typed after --column
  std::vector<JobFilter> filters;
  Grouping grouping;
};

// Each variant of the first comparison is an option. One that is named like a rebuild is the
// refresh of the option that it is named after, else of the last.
std::string starter_model(const StarterRequest& request, const LineUp& found);

}  // namespace bqworth
