// Reads --column FIELD=HEADER[:UNIT], which maps a user's own column.
#pragma once

#include <string>
#include <string_view>

#include "input/jobs/field_names.hpp"

namespace bqworth::jobs {

struct ColumnOption {
  std::string field;
  std::string header;  // with its unit, if it has one

  static ColumnOption parse(std::string_view text);
  // The header and its unit as a name of `named`, which `field` has been found to mean.
  FieldName as_name_of(Field named) const;
};

}  // namespace bqworth::jobs
