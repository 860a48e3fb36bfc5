// What the words of GoogleSQL text say about its cost, outside its comments and strings.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/job_table.hpp"

namespace bqworth::bigquery {

struct SqlShape {
  std::size_t statements = 0;
  std::size_t free_statements = 0;  // of those, the ones that can read no table
  std::size_t conditions = 0;       // at most so many of its branches, each billed like a statement
  bool open_ended = false;          // it loops or calls, so it may run any number of statements
  bool trains_model = false;
  bool picks_meter = false;  // with @@reservation, so it may run on either

  bool is_script() const { return statements > 1 || open_ended; }
  bool is_free() const { return free_statements == statements && !open_ended; }
  Work work() const { return trains_model ? Work::create_model : Work::query; }
};

SqlShape shape_of(std::string_view sql);

// The statements that may read a table. None if the SQL branches or loops, as they may not all run.
std::vector<std::string> reading_statements(std::string_view sql);

// The same SQL, but that its last statement gives one row: the count of its rows and a fingerprint
// that does not depend on their order. Nothing if that statement is no query, or is
// recursive, which BigQuery allows only at the top level.
std::optional<std::string> fingerprint_sql(std::string_view sql);

}  // namespace bqworth::bigquery
