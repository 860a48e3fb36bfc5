// Reads job files of any supported source into one job table.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "core/job_table.hpp"

namespace bqworth {

// What one row of the table is when a script ran several statements.
enum class ScriptsAs : std::uint8_t {
  statements,  // its children if they are there, else the parent: for bills
  one_run,     // the whole script: for measurements
};

struct JobRequest {
  std::vector<std::string> paths;    // files, folders, or "-" for `standard_input`
  std::vector<JobKey> keys;          // the key columns to fill; repeats are allowed
  std::vector<JobFilter> filters;    // on one key any may hold; every key's must
  std::vector<std::string> columns;  // FIELD=HEADER[:UNIT], as typed after --column
  ScriptsAs scripts = ScriptsAs::one_run;
  std::istream* standard_input = nullptr;
  std::ostream* progress = nullptr;  // a terminal on which to draw a bar, if there is one
};

JobTable read_jobs(const JobRequest& request);

}  // namespace bqworth
