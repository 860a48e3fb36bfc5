// The files that no report may replace.
#pragma once

#include <string>
#include <vector>

namespace bqworth {

// Whether both paths lead to one file, through any links. It need not exist yet. Devices and pipes
// are never replaced, and do not count.
bool is_same_file(const std::string& a, const std::string& b);

// Whether `path` is one of `inputs`, is read as part of a folder among them, or is the file on
// standard input.
bool is_input(const std::string& path, const std::vector<std::string>& inputs);

}  // namespace bqworth
