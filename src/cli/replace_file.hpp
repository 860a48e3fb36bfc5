// Writes a file whole or not at all.
#pragma once

#include <string>

namespace bqworth {

// When it throws, the file is as it was.
void replace_file(const std::string& path, const std::string& content);

}  // namespace bqworth
