// What the words of GoogleSQL text say about its cost, outside its comments and strings.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pricing/job_rules.hpp"

namespace bqworth::bigquery {

struct SqlShape {
  std::size_t statements = 0;
  std::size_t free_statements = 0;  // how many of the statements can read no table
  std::size_t conditions = 0;     // an upper bound on its IF and CASE tests, billed like statements
  bool open_ended = false;        // it loops or calls, so it may run any number of statements
  bool sets_reservation = false;  // with @@reservation, so it may run on slots or on demand
  Work work = Work::query;        // that of its dearest statement

  bool is_script() const { return statements > 1 || open_ended; }
  bool is_free() const { return free_statements == statements && !open_ended; }
  bool may_leave_reservation() const { return sets_reservation || may_bypass_reservation(work); }
};

SqlShape shape_of(std::string_view sql);

// The statements that may read a table. None if the SQL branches or loops, as they may not all run.
std::vector<std::string> reading_statements(std::string_view sql);

// The SQL with its last statement rewritten to return one row: the count of its rows, and a
// fingerprint of them that ignores their order. Nothing if that statement is not a query, or is
// recursive, which BigQuery allows only at the top level.
std::optional<std::string> fingerprint_sql(std::string_view sql);

}  // namespace bqworth::bigquery
