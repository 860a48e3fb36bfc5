// How many records were read, and why some of them were left out.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/note.hpp"

namespace bqworth {

struct InputAccount {
  struct LeftOut {
    std::string id;      // stable, for programs: "repeated"
    std::string reason;  // follows a count: "repeated"
    std::size_t count = 0;
  };

  std::size_t rows = 0;  // records read: the table's jobs plus all that were left out
  std::vector<LeftOut> left_out;
  Notes notes;
};

}  // namespace bqworth
