// Finds the columns that were not read, and sound like slot time, billed bytes or elapsed time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/jobs/field_names.hpp"

namespace bqworth::jobs {

struct UsableColumn {
  std::string header;
  std::string option;  // to read it with: --column 'billed_bytes=gb_scanned:GiB'
};

// The likeliest of `columns` to give `meter`.
std::optional<UsableColumn> usable_column(Field meter, const std::vector<std::string>& columns);

}  // namespace bqworth::jobs
