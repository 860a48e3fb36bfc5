// A text for each job, such as its location or one of its labels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/job_key.hpp"
#include "core/packed.hpp"

namespace bqworth {

// Each distinct text is held once; `ids` has one index into `values` for each job. The empty text
// stands for a job without a value.
struct TextColumn {
  std::vector<std::string> values;
  Packed<std::uint32_t> ids;

  const std::string& operator[](std::size_t job) const { return values[ids[job]]; }
};

struct KeyColumn {
  JobKey key;
  TextColumn cells;
  bool present = false;  // whether any record that was read has this key
};

}  // namespace bqworth
