// Reads a suite file, with the SQL files that it names.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "analysis/measure/suite.hpp"
#include "input/toml/setting.hpp"

namespace bqworth {

// Each of `options` replaces the file's key of that name. Paths are added to `files_read`.
Suite read_suite(const std::string& path, std::istream& standard_input,
                 const std::vector<Setting>& options, std::vector<std::string>& files_read);

}  // namespace bqworth
