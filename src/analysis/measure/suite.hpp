// The variants that `measure` runs, where, and how often.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/units.hpp"

namespace bqworth {

// A query or a script: what one job runs.
struct SuiteSql {
  std::string text;
  Origin origin;
};

struct Suite {
  static constexpr std::size_t most_repetitions = 1000;

  struct Variant {
    std::string name;
    SuiteSql sql;
    bool checked = true;  // its rows should be those of the other variants
  };

  struct Comparison {
    std::string name;
    std::vector<Variant> variants;
  };

  std::string title;
  std::string project;
  std::string location = "US";
  std::size_t repetitions = 6;  // so two or three variants each go first equally often
  WallTime timeout = unit::wall_second * 600;  // of one job
  Bytes max_billed{infinity};                  // by one job
  std::vector<SuiteSql> set_up;
  std::vector<SuiteSql> tear_down;
  std::vector<Comparison> comparisons;
};

}  // namespace bqworth
