// Reads a suite file, with the SQL files that it names.
#pragma once

#include <string>
#include <vector>

#include "analysis/measure/suite.hpp"
#include "input/sources.hpp"
#include "input/toml/setting.hpp"

namespace bqworth {

// Each of `options` replaces the file's key of that name.
Suite read_suite(const std::string& path, const std::vector<Setting>& options, Sources& sources);

}  // namespace bqworth
