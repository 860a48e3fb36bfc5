// How many records were read, and why some of them were left out.
#pragma once

#include <cstddef>
#include <map>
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
  // By hash, if hashes were read: each query's dbt node, else the table that it writes, else one
  // that it reads, else nothing.
  std::map<std::string, std::string> query_owners = {};
};

}  // namespace bqworth
