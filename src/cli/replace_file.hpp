// Writes a file whole or not at all.
#pragma once

#include <string>

namespace bqworth {

// When it throws, the file is as it was. Neither an error nor Ctrl-C leaves a draft behind.
void replace_file(const std::string& path, const std::string& content);

}  // namespace bqworth
