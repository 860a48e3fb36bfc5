// Paths that one file gives for another.
#pragma once

#include <string>

#include "input/sources.hpp"
#include "input/toml/setting.hpp"

namespace bqworth {

// The setting's value as a path: relative to the file that holds it, or, if it was given on the
// command line, to the working folder.
std::string path_named_by(const Setting& setting);
// The same, for a file or folder that must exist.
std::string existing_path_named_by(const Setting& setting, const Sources& sources);

std::string stem_of(const std::string& path);

}  // namespace bqworth
