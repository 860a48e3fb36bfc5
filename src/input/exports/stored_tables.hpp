// Reads an export of INFORMATION_SCHEMA.TABLE_STORAGE.
#pragma once

#include <string>
#include <vector>

#include "analysis/storage/stored_table.hpp"
#include "input/sources.hpp"

namespace bqworth {

StoredTables read_stored_tables(const std::vector<std::string>& paths, Sources& sources);

}  // namespace bqworth
