// Reads an export of INFORMATION_SCHEMA.TABLE_STORAGE.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "analysis/storage/stored_table.hpp"

namespace bqworth {

StoredTables read_stored_tables(const std::vector<std::string>& paths,
                                std::istream& standard_input);

}  // namespace bqworth
